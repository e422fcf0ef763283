#include "cli/support/ffmpeg.h"

#include "cli/support/matroska.h"
#include "cli/support/message.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { MOST_ARGUMENTS = 48 };

/* Returns 0 or an errno value. */
static int spawn(pid_t *process, const char *const *arguments, int input, int output,
                 int messages) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, messages, STDERR_FILENO);
    /* In a group of its own it misses Ctrl-C, so it can finish the frames that it has. */
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int code =
        posix_spawnp(process, arguments[0], &files, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return code;
}

/* Sockets rather than pipes: a dead reader then gives an error instead of SIGPIPE, and a writer
 * with too much to say is never left waiting. */
static int connect_and_spawn(ffmpeg *self, const char *const *arguments, int output) {
    int frames[2], complaints[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, frames) != 0)
        return errno;
    int code;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, complaints) == 0) {
        code = spawn(&self->process, arguments, frames[1], output, complaints[1]);
        self->complaints = complaints[0];
        close(complaints[1]);
        if (code != 0)
            close(complaints[0]);
    } else {
        code = errno;
    }
    self->frames = frames[0];
    close(frames[1]);
    if (code != 0)
        close(frames[0]);
    return code;
}

static void append(const char **arguments, const char *const *more) {
    while (*arguments)
        arguments++;
    while (*more)
        *arguments++ = *more++;
}

static bool launch(ffmpeg *self, const cli_file *file) {
    /* From version 7.1, ffmpeg takes the colours' tags from the frames and ignores the options. */
    static const char FILTERS[] =
        "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p,"
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
    const char *name = file->name, *path = file->to.temporary ? file->to.temporary : name;
    char size[32], rate[32], target[PATH_MAX + 8];
    snprintf(size, sizeof size, "%dx%d", self->width, self->height);
    snprintf(rate, sizeof rate, "%.17g", self->fps);
    snprintf(target, sizeof target, "file:%s", path); /* never an option or another protocol */
    // clang-format off
    const char *const silent[] = {
        "-f", "rawvideo", "-pixel_format", "rgba", "-video_size", size, "-framerate", rate,
        "-i", "pipe:0", NULL};
    const char *const with_sound[] = {
        "-f", "matroska", "-probesize", "32", "-i", "pipe:0", "-r", rate,
        "-c:a", "aac", "-b:a", "128k", NULL};
    const char *const pictures[] = {
        "-vf", FILTERS,
        /* One thread gives the same bytes on any number of cores. */
        "-c:v", "libx264", "-crf", "18", "-preset", "veryfast", "-threads", "1", "-f", "mp4", NULL};
    const char *const whole[] = {"-movflags", "+faststart", target, NULL};
    const char *const fragments[] = {
        "-tune", "zerolatency", "-movflags", "+empty_moov+default_base_moof",
        "-frag_duration", "500000", "-flush_packets", "1", "pipe:1", NULL};
    // clang-format on
    const char *arguments[MOST_ARGUMENTS] = {"ffmpeg", "-loglevel", "error", "-y"};
    append(arguments, self->has_sound ? with_sound : silent);
    append(arguments, pictures);
    append(arguments, self->is_live ? fragments : whole);
    int code = connect_and_spawn(self, arguments, fileno(file->stream));
    if (code == 0)
        return true;
    self->process = 0;
    if (code == ENOENT)
        cli_note("%s: MP4 needs the ffmpeg program, which was not found; install it (apt install "
                 "ffmpeg), or write .gif or .png",
                 name);
    else
        cli_note("%s: cannot start ffmpeg: %s", name, strerror(code));
    return false;
}

/* Whether it ended well. It can complain of a full disk and still exit with 0. */
static bool reap(ffmpeg *self, char *complaint, size_t size) {
    close(self->frames);
    int status = -1;
    while (waitpid(self->process, &status, 0) < 0 && errno == EINTR)
        continue;
    self->process = 0;
    ssize_t length = read(self->complaints, complaint, size - 1);
    close(self->complaints);
    complaint[length > 0 ? length : 0] = '\0';
    complaint[strcspn(complaint, "\r\n")] = '\0';
    return status == 0 && length <= 0;
}

static bool conclude(ffmpeg *self, bool took_all_frames) {
    char complaint[512];
    if (reap(self, complaint, sizeof complaint) && took_all_frames)
        return true;
    /* Without the encoder, its options are unknown too. */
    if (strstr(complaint, "Unknown encoder") || strstr(complaint, "Unrecognized option"))
        cli_note(
            "%s: MP4 needs an ffmpeg that has libx264 (%s); install one, or write .gif or .png",
            self->name, complaint);
    else
        cli_note("%s: cannot write: ffmpeg failed%s%s", self->name, *complaint ? ": " : "",
                 complaint);
    return false;
}

static bool send_all(ffmpeg *self, const uint8_t *bytes, size_t size) {
    for (size_t sent = 0; sent < size;) {
        ssize_t count = send(self->frames, bytes + sent, size - sent, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return conclude(self, false);
        sent += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool ffmpeg_start(ffmpeg *self, const cli_file *file, int width, int height, double fps,
                  bool is_live) {
    *self = (ffmpeg){file->name, .width = width, .height = height, .fps = fps, .is_live = is_live};
    return launch(self, file);
}

bool ffmpeg_expect_sound(ffmpeg *self, const cli_file *file) {
    ffmpeg_abandon(self);
    self->has_sound = true;
    matroska_bytes start = matroska_start(self->width, self->height, self->fps, MOVIE_SOUND_RATE);
    return launch(self, file) && send_all(self, start.at, start.size);
}

static bool send_block(ffmpeg *self, matroska_track track, double seconds, const uint8_t *bytes,
                       size_t size) {
    matroska_bytes head = matroska_block(track, seconds, size);
    return (!self->has_sound || send_all(self, head.at, head.size)) && send_all(self, bytes, size);
}

bool ffmpeg_add(ffmpeg *self, const picture *frame) {
    return send_block(self, MATROSKA_RGBA, (double)self->frame_count++ / self->fps, frame->rgba,
                      (size_t)frame->width * (size_t)frame->height * 4);
}

bool ffmpeg_add_sound(ffmpeg *self, const uint8_t *samples, size_t count) {
    double seconds = (double)self->sample_count / MOVIE_SOUND_RATE;
    self->sample_count += (int64_t)count;
    return send_block(self, MATROSKA_MONO_16_BIT, seconds, samples, 2 * count);
}

bool ffmpeg_finish(ffmpeg *self) {
    return conclude(self, true);
}

void ffmpeg_abandon(ffmpeg *self) {
    if (self->process == 0)
        return;
    char complaint[2];
    kill(self->process, SIGKILL);
    reap(self, complaint, sizeof complaint);
}
