/* Ctrl-C and SIGTERM. By default they end the program at once. */
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include <stdbool.h>

enum { EXIT_INTERRUPTED = 130 };

/* From now on the first signal only sets cli_interrupted() and breaks blocking calls, so that the
 * command can finish what it is writing. A second one ends the program. */
void cli_catch_interrupts(void);
bool cli_interrupted(void);

#endif
