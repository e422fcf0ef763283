/* OpenBLAS, as the programs that link libgesture want it. */
#ifndef CLI_BLAS_H
#define CLI_BLAS_H

/* Call it first in main. Our own pool does the threading, and results then have the same bytes at
 * any --threads. On Linux, linking this also stops OpenBLAS from starting threads as it loads. */
void cli_hold_blas_to_one_thread(void);

#endif
