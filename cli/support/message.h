/* Messages and progress, on standard error. */
#ifndef CLI_MESSAGE_H
#define CLI_MESSAGE_H

#include <airbend/base.h>

#include <stdlib.h>

enum { EXIT_BAD_DATA = 1, EXIT_BAD_USAGE = 2 };

void cli_set_program_name(const char *name);
const char *cli_program_name(void);

/* Prints "program: text" and a newline. */
void cli_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Until it is called with NULL, this thread's notes fill in an error and are not printed. */
void cli_divert_notes(airbend_error *into);

/* These print a message and evaluate to false. */
#define cli_fail(...) (cli_note(__VA_ARGS__), false)
#define cli_report(error) cli_fail("%s", (error)->message)
#define cli_out_of_memory() cli_fail("out of memory")
/* Whether a library's call succeeded. Prints its error if not. */
#define cli_ok(status, error) ((status) == AIRBEND_OK || cli_report(error))
/* Ends the program after a failure that has been printed. */
#define cli_exit_unless(succeeded) ((succeeded) ? (void)0 : exit(EXIT_BAD_DATA))

/* An airbend_warning_fn. */
void cli_warning(void *unused, const char *message);

/* A bar with the time left, drawn only on a terminal: `cli_progress bar = {.label = "Training"}` */
typedef struct cli_progress {
    const char *label;
    double started, drawn;
    uint64_t first_done;
} cli_progress;

/* An airbend_progress_fn whose user is a cli_progress. A total of 0 is unknown. It asks to cancel
 * once cli_interrupted(). */
int cli_progress_update(void *bar, uint64_t done, uint64_t total);
/* Wipes the bar. */
void cli_progress_end(void);

#endif
