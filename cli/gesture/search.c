#include "cli/gesture/commands.h"
#include "cli/support/file.h"
#include "cli/support/message.h"
#include "cli/support/motion.h"
#include "cli/support/picture.h"
#include "common/os/path.h"
#include "common/strings.h"

#include <airbend/search.h>

#include <limits.h>
#include <math.h>
#include <string.h>

typedef struct searching {
    gesture_web *web;
    gesture_hits *hits;
    size_t count; /* the hits that are reported */
    bool mirrors, loops;
    const mocap_read_options *reading;
    const char *clip_folder, *sheet_path, *alignment_path;
} searching;

/* A hit, and a path to its file. */
static const char *get_hit(const searching *self, size_t rank, gesture_hit *hit) {
    gesture_hits_get_hit(self->hits, rank, hit, sizeof *hit);
    return gesture_web_take_file(self->web, hit->take);
}

static bool check_sources(const gesture_web *web, const char *index_path) {
    airbend_error error;
    for (size_t i = 0; i < gesture_web_take_count(web); i++) {
        gesture_web_take take;
        gesture_web_get_take(web, i, &take, sizeof take);
        cli_reads(take.path);
        if (gesture_web_check_source(web, i, &error) != AIRBEND_OK)
            return cli_fail("%s; update the index with 'gesture index --add -o %s'", error.message,
                            index_path);
    }
    return true;
}

static bool find_hits(searching *self, const char *path, double start, double end,
                      const gesture_search_options *options) {
    airbend_error error;
    if (airbend_web_search(self->web, path, start, end, self->reading, options, &self->hits,
                           &error) != AIRBEND_OK)
        return cli_report(&error);
    bool finds_itself = gesture_web_find_take(self->web, path) >= 0;
    if (gesture_hits_count(self->hits) == finds_itself)
        cli_note("nothing else is within %g of the query; --threshold goes up to 1%s",
                 options->loosest_threshold,
                 options->joints ? "" : ", and --joints legs or arms finds kicks or punches");
    return true;
}

enum { CLIP_PATH_SIZE = PATH_MAX + 1 };

/* FOLDER/RANK_NAME.bvh */
static const char *name_clip(const searching *self, size_t rank, char path[CLIP_PATH_SIZE]) {
    gesture_hit hit;
    const char *name = path_last_part(get_hit(self, rank, &hit));
    snprintf(path, CLIP_PATH_SIZE, "%s/%03zu_%.*s%s.bvh", self->clip_folder, rank + 1,
             (int)strcspn(name, "."), name, hit.mirrored ? "_mirrored" : "");
    return path;
}

static airbend_status write_clip(void *search, size_t rank, const mocap_clip *clip,
                                 airbend_error *error) {
    char path[CLIP_PATH_SIZE];
    return mocap_clip_write(clip, name_clip(search, rank, path), NULL, error);
}

static void warn_of_earlier_clips(const char *path) {
    size_t count = 0;
    folder_listing files = {0};
    folder_list(path, &files, NULL);
    for (size_t i = 0; i < files.count; i++)
        count += text_ends_with(files.names[i], ".bvh");
    folder_listing_free(&files);
    if (count > 0)
        cli_note("warning: %s already held %zu clips, which are now mixed with these", path, count);
}

static bool prepare_outputs(const searching *self) {
    char path[CLIP_PATH_SIZE];
    for (size_t rank = 0; self->clip_folder && rank < self->count; rank++)
        cli_writes(name_clip(self, rank, path), CLI_DERIVED);
    if (self->clip_folder)
        warn_of_earlier_clips(self->clip_folder);
    return (!self->clip_folder || cli_make_folder(self->clip_folder)) &&
           cli_can_write(self->sheet_path) && cli_can_write(self->alignment_path);
}

static bool write_clips_and_sheet(searching *self) {
    airbend_cut_options options;
    airbend_cut_options_init(&options, sizeof options);
    options.max_hits = self->count;
    options.read = self->reading;
    options.on_clip = self->clip_folder ? write_clip : NULL;
    options.user = self;
    options.loop = self->loops;
    picture sheet = {0};
    airbend_error error;
    airbend_status status =
        airbend_hits_cut(self->web, self->hits, &options, self->sheet_path ? &sheet : NULL, &error);
    bool done = cli_ok(status, &error) &&
                (!self->sheet_path || picture_write_png(&sheet, self->sheet_path));
    picture_free(&sheet);
    return done;
}

static bool write_alignments(const searching *self) {
    cli_file file;
    if (!cli_file_open(&file, self->alignment_path))
        return false;
    fputs("rank,file,query_time,time\n", file.stream);
    for (size_t rank = 0; rank < self->count; rank++) {
        gesture_hit hit;
        const char *path = get_hit(self, rank, &hit);
        for (size_t i = 0; i < hit.time_count; i++) {
            fprintf(file.stream, "%zu,", rank + 1);
            cli_put_csv(file.stream, path);
            fprintf(file.stream, ",%.4f,%.4f\n", hit.query_times[i], hit.times[i]);
        }
    }
    return cli_file_commit(&file);
}

static void print_hits(const searching *self) {
    printf("file,start,end,distance,tier%s\n", self->mirrors ? ",mirrored" : "");
    for (size_t rank = 0; rank < self->count; rank++) {
        gesture_hit hit;
        cli_put_csv(stdout, get_hit(self, rank, &hit));
        printf(",%.4f,%.4f,%.4f,%zu", hit.start, hit.end, hit.distance, hit.tier);
        puts(!self->mirrors ? "" : hit.mirrored ? ",1" : ",0");
    }
}

static bool work(cli_call *call) {
    gesture_search_options asked;
    gesture_search_options_init(&asked, sizeof asked);
    searching self = {0};
    double start = NAN, end = NAN, threshold = 0;
    int64_t tiers = (int64_t)asked.tiers, top = INT32_MAX;
    cli_list joints = {0};
    cli_motion motion;
    const cli_option options[] = {
        {"--start", CLI_NUMBER, &start, "S", "Where the query starts (FILE's start)", -1e15, 1e15},
        {"--end", CLI_NUMBER, &end, "S", "Where it ends (FILE's end)", -1e15, 1e15},
        {"--joints", CLI_LIST, &joints, "PART,...", "Compare only legs, arms, left_leg, hands..."},
        {"--mirror", CLI_FLAG, &self.mirrors, NULL, "Also find mirror images"},
        {"--threshold", CLI_NUMBER, &threshold, "D", "The furthest match (0.6, or up to 0.8)", 1e-3,
         1},
        {"--tiers", CLI_INTEGER, &tiers, "N", "Rounds of matching (3); 0 is no limit", 0, 1e6},
        {"-k,--top", CLI_INTEGER, &top, "N", "Keep only the best", 1, INT32_MAX},
        {"--clips", CLI_TEXT, &self.clip_folder, "DIR", "Cut out each match as a BVH file"},
        {"--loop", CLI_FLAG, &self.loops, NULL, "Make each of those a seamless loop"},
        {"--sheet", CLI_OUTPUT, &self.sheet_path, "SHEET.png", "Draw the first 60 matches",
         .mark = CLI_PICTURE},
        {"--alignments", CLI_OUTPUT, &self.alignment_path, "OUT.csv", "Write their time alignments",
         .mark = "rank,file,query_time,time\n"},
        cli_motion_group(&motion),
        {0},
    };
    cli_parse(call, options, 2, 2);
    if (start >= end)
        cli_usage_error(call, "--end must be after --start");
    if (self.sheet_path && !text_ends_with(self.sheet_path, ".png"))
        cli_usage_error(call, "--sheet needs a name that ends in .png");
    if (self.loops && !self.clip_folder)
        cli_usage_error(call, "--loop needs --clips");
    if (threshold > 0)
        asked.threshold = asked.loosest_threshold = threshold;
    char joined[1024] = "";
    for (size_t i = 0, length = 0; i < joints.count && length < sizeof joined; i++)
        length += (size_t)snprintf(joined + length, sizeof joined - length, "%s%s", i ? "," : "",
                                   joints.items[i]);
    if (joints.count > 0 && tiers != 1 && cli_was_given(call, "--tiers"))
        cli_note("warning: with --joints there is only one tier; --threshold 1 finds more");
    asked.joints = joints.count > 0 ? joined : NULL;
    asked.mirror = self.mirrors;
    asked.tiers = (size_t)tiers;
    asked.threads = call->threads;
    self.reading = cli_motion_options(&motion, call);

    const char *index_path = call->arguments.items[0];
    airbend_error error;
    if (gesture_web_load(index_path, &self.web, &error) != AIRBEND_OK)
        return cli_report(&error);
    bool done = check_sources(self.web, index_path) &&
                find_hits(&self, call->arguments.items[1], start, end, &asked);
    if (done) {
        size_t found = gesture_hits_count(self.hits);
        self.count = found < (size_t)top ? found : (size_t)top;
        done = prepare_outputs(&self) && write_clips_and_sheet(&self) &&
               (!self.alignment_path || write_alignments(&self));
    }
    if (done)
        print_hits(&self);
    gesture_hits_free(self.hits);
    gesture_web_free(self.web);
    return done;
}

const cli_command search_command = {
    .name = "search",
    .arguments = "INDEX FILE [--start S] [--end S] [options]",
    .summary = "Find every segment of an indexed library that is like part of FILE.",
    .details =
        "Prints file,start,end,distance,tier, best first. FILE need not be in the index; if\n"
        "it is, the query itself comes first. Each tier searches for the last one's matches.\n"
        "--mirror adds the column mirrored, and such matches are mirrored when cut or blended.\n",
    .examples = "gesture search takes.index walk.bvh --start 1 --end 2.1\n"
                "gesture search takes.index jump.bvh --start 0.5 --end 2 --clips jumps/\n"
                "gesture search takes.index kick.bvh --start 2 --end 3 --joints legs --mirror\n"
                "gesture search takes.index kinect.csv --start 4 --end 5 --sheet found.png\n",
    .run = work,
};
