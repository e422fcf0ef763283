#include "libmocap/formats/table/clock.h"

#include "common/memory.h"
#include "common/strings.h"
#include "common/text/number.h"
#include "libmocap/formats/table/units.h"
#include "libmocap/formats/table/words.h"

#include <math.h>
#include <string.h>

/* A time past this is a date, not a moment in a take. */
#define WALL_CLOCK_SECONDS 1e6
/* Milliseconds since 1970 have been past this since 1973, which seconds will never be. */
#define EPOCH_MILLISECONDS 1e11
/* No sensor is so fast that this small a step could be in any other unit than seconds. */
#define SURELY_SECONDS 0.5

static const char *scan_integer(const char *text, long *value) {
    enum { MAX_DIGITS = 6 };
    const char *start = text;
    for (*value = 0; is_digit(*text) && text - start < MAX_DIGITS; text++)
        *value = *value * 10 + (*text - '0');
    return text > start ? text : NULL;
}

/* From an arbitrary day, counting years from March so that leap days come last. */
static long day_number(long year, long month, long day) {
    long years = year - (month <= 2), months = (month + 9) % 12;
    return years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day;
}

/* Returns the text after a leading date, or all of it. */
static const char *scan_date(const char *text, double *seconds) {
    /* Counting from a recent year leaves a double room for fractions of a microsecond. */
    enum { FIRST_YEAR = 1000, BASE_YEAR = 1960 };
    long parts[3];
    const char *at = text;
    for (int i = 0; i < 3; i++) {
        at = scan_integer(at, &parts[i]);
        if (!at || !*at || !strchr(i < 2 ? "-/." : "T _", *at))
            return text;
        at++;
    }
    /* With the year last, day and month can't be told apart; only the time of day is used. */
    bool year_first = parts[0] >= FIRST_YEAR;
    long day =
        year_first ? day_number(parts[0], parts[1], parts[2]) : day_number(BASE_YEAR + 1, 1, 1);
    *seconds = SECONDS_PER_DAY * (double)labs(day - day_number(BASE_YEAR, 1, 1));
    return at;
}

bool clock_parse(const char *text, double *seconds) {
    double date = 0, time = 0;
    const char *at = scan_date(text, &date);
    int fields = 0;
    for (;; at++) {
        long value;
        if (!(at = scan_integer(at, &value)))
            return false;
        time = time * 60 + (double)value;
        if (++fields == 3 || *at != ':')
            break;
    }
    if (fields == 2 && date > 0) { /* a spreadsheet drops the seconds from a date's time */
        time *= 60;
        fields++;
    } else if (*at == '.' || *at == ',') {
        double digits = 0, scale = 1;
        for (at++; is_digit(*at); at++)
            if (scale < 1e12) {
                digits = digits * 10 + (*at - '0');
                scale *= 10;
            }
        time = (time * scale + digits) / scale;
    }
    at += *at == ' ';
    if (fields == 3 && (text_equal(at, "AM") || text_equal(at, "PM"))) {
        time = fmod(time, SECONDS_PER_DAY / 2) + (text_equal(at, "PM") ? SECONDS_PER_DAY / 2 : 0);
        at += 2;
    }
    bool zone_follows =
        date > 0 && (*at == 'Z' || *at == '+' || *at == '-' || text_equal(at, "UTC"));
    *seconds = date + time;
    return fields >= 2 && (!*at || zone_follows);
}

track_clock clock_for_unit(const char *unit) {
    double seconds = unit_factor(unit, QUANTITY_TIME);
    if (seconds == 0)
        return (track_clock){0};
    double rate = 1 / seconds;
    return (track_clock){.per_second = fabs(rate - round(rate)) < 1e-9 * rate ? round(rate) : rate};
}

airbend_status clock_take_unit(track_clock *self, const char *unit, bool *counts_frames,
                               airbend_error *error) {
    if (!unit)
        return AIRBEND_OK;
    char folded[WORD_SIZE];
    text_fold(folded, sizeof folded, unit);
    double seconds;
    *counts_frames = word_among(folded, "frame frames sample samples");
    bool is_number = number_parse(unit, false, &seconds) && seconds >= 1e-12 && seconds <= 1e6;
    self->per_second = is_number ? 1 / seconds : clock_for_unit(folded).per_second;
    if (self->per_second > 0 || *counts_frames)
        return AIRBEND_OK;
    return fail(error, AIRBEND_EINVAL,
                "unknown unit of time \"%.40s\": use s, ms, us, ns, ticks, frames or a number of "
                "seconds",
                unit);
}

typedef struct step_survey {
    double typical; /* the median of the steps forward, or 0 */
    size_t forward, repeats, typical_ones;
    bool are_whole;
} step_survey;

static step_survey survey_steps(const double *stamps, size_t count) {
    double steps[CLOCK_LONG_SAMPLE];
    step_survey found = {.are_whole = true};
    for (size_t i = 1; i < MIN(count, (size_t)CLOCK_LONG_SAMPLE); i++) {
        double step = stamps[i] - stamps[i - 1];
        found.are_whole &= stamps[i] == floor(stamps[i]);
        found.repeats += step == 0;
        if (!(step > 0))
            continue;
        if (found.forward == 0 && step <= SURELY_SECONDS)
            return (step_survey){.typical = step};
        size_t at = found.forward++;
        for (; at > 0 && steps[at - 1] > step; at--)
            steps[at] = steps[at - 1];
        steps[at] = step;
    }
    found.typical = found.forward ? steps[(found.forward - 1) / 2] : 0;
    for (size_t i = 0; i < found.forward; i++)
        found.typical_ones += fabs(steps[i] - found.typical) <= 0.02 * found.typical;
    return found;
}

bool clock_can_judge(const double *stamps, size_t count) {
    double first_step = count > 1 ? stamps[1] - stamps[0] : 0;
    return count >= CLOCK_SAMPLE || (first_step > 0 && first_step <= SURELY_SECONDS);
}

/* Whether it is a moment of this century, counted from 1970. */
static bool is_date(double seconds) {
    return seconds > 1e9 && seconds < 2.2e9;
}

bool clock_counts_frames(const track_clock *self, const double *stamps, size_t count,
                         size_t least) {
    if (self->per_second > 0 || count < least)
        return false;
    step_survey steps = survey_steps(stamps, count);
    /* A fast sensor's milliseconds step by 1 as well, but seldom from the very start. */
    double latest_start = self->is_fast ? 1 : WALL_CLOCK_SECONDS;
    return steps.typical == 1 && steps.are_whole && steps.repeats == 0 && stamps[0] <= latest_start;
}

double clock_overflow(double before, double now, double step) {
    static const double RANGES[] = {65536, 4294967296};
    for (size_t i = 0; i < COUNT_OF(RANGES); i++)
        if (before < RANGES[i] && now >= 0 && now == floor(now) &&
            now + RANGES[i] - before <= 10 * step && before - now > RANGES[i] / 2)
            return RANGES[i];
    return 0;
}

/* Each unit takes the steps that give the rates at which motion is recorded. */
static const struct {
    double below, per_second;
    const char *name;
} STEP_UNITS[] = {{2.5, 1, "seconds"},
                  {900, 1e3, "milliseconds"},
                  {1.5e5, 1e6, "microseconds"},
                  {9e5, 1e7, "100 ns ticks"},
                  {INFINITY, 1e9, "nanoseconds"}};

static size_t judge_unit(const track_clock *self, const double *stamps, size_t count) {
    step_survey steps = survey_steps(stamps, count);
    for (size_t unit = 0; unit < COUNT_OF(STEP_UNITS); unit++)
        if (is_date(stamps[0] / STEP_UNITS[unit].per_second) &&
            steps.typical / STEP_UNITS[unit].per_second < STEP_UNITS[0].below)
            return unit;
    /* Nothing that moves is recorded once a second, but a slow detector may take that long, at an
     * uneven pace, and a clock of whole seconds gives many rows one time. */
    bool is_even = steps.are_whole || 2 * steps.typical_ones > steps.forward;
    bool is_too_slow = steps.typical > SURELY_SECONDS && steps.repeats <= steps.forward &&
                       (count >= CLOCK_SAMPLE || (self->is_body && steps.typical > 1)) &&
                       (is_even || self->is_fast);
    size_t unit = is_too_slow || stamps[0] > EPOCH_MILLISECONDS;
    while (unit + 1 < COUNT_OF(STEP_UNITS) && steps.typical >= STEP_UNITS[unit].below)
        unit++;
    return unit;
}

bool clock_reads_as_seconds(const double *times, size_t count) {
    const track_clock strictest = {.is_body = true, .is_fast = true};
    return judge_unit(&strictest, times, count) == 0 &&
           !clock_counts_frames(&(track_clock){0}, times, count, CLOCK_BODY_SAMPLE);
}

void clock_start(track_clock *self, const double *stamps, size_t count, warning_sink warnings,
                 const char *file) {
    bool counts_ticks = false;
    if (self->per_second == 0) {
        size_t unit = judge_unit(self, stamps, count);
        self->per_second = STEP_UNITS[unit].per_second;
        counts_ticks = self->per_second > 1e3;
        if (unit > 0) {
            char step[NUMBER_TEXT_SIZE];
            number_format_fixed(step, survey_steps(stamps, count).typical, 2);
            warn_at(warnings, file, 0,
                    "time has no unit and moves in steps of %s, so it is read as %s; --time-unit, "
                    "or a heading such as \"time (ms)\", would settle it",
                    step, STEP_UNITS[unit].name);
        }
    }
    self->origin =
        counts_ticks || stamps[0] / self->per_second > WALL_CLOCK_SECONDS ? stamps[0] : 0;
}
