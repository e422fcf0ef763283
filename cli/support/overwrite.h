/* The one rule for outputs. A command says what it reads and what it will write, in any order and
 * before its work, and the program ends with a message if
 *  - an output is also an input, or is named twice, or
 *  - an output would replace anything but an earlier result of its own kind, without --force.
 * cli_parse does this for arguments and for CLI_INPUT and CLI_OUTPUT options. Call from the main
 * thread only. */
#ifndef CLI_OVERWRITE_H
#define CLI_OVERWRITE_H

#include <stdbool.h>

/* An output's `mark` is text near the start of every result of its kind, such as a table's header
 * or a stored file's magic; '|' parts alternatives. Three marks are special. */
#define CLI_PICTURE "(picture)"     /* a picture, movie or volume, as its extension shows */
#define CLI_DERIVED "(derived)"     /* motion or labels made from the input files: see origin.h */
#define CLI_RECORDING "(recording)" /* what a performer did, which may be the only copy */

/* Whether an input is standard input, a pipe or a device, whose frames come as they are made. */
bool cli_is_live(const char *path);

/* Both accept NULL, for an option that was not given. */
void cli_reads(const char *path);
void cli_writes(const char *path, const char *mark);

/* cli_reads, as the libraries' callbacks have it. */
void cli_opening(void *unused, const char *path);

/* For a file that is only named during the work, such as a numbered frame: whether it is none of
 * the inputs. Prints why not. Any thread may ask once the inputs are read. */
bool cli_spares_inputs(const char *path);

/* Whether the path was given to cli_writes as a CLI_RECORDING. */
bool cli_is_recording(const char *path);

/* After a command has succeeded: records the origin of its CLI_DERIVED and CLI_RECORDING outputs.
 */
void cli_outputs_are_done(void);

void cli_set_force(bool force);
bool cli_is_forced(void);

#endif
