/* Datagrams to and from a tracker. Calls that return false have printed why. */
#ifndef CLI_UDP_H
#define CLI_UDP_H

#include "cli/support/command.h"

enum { CLI_UDP_MAX_DATAGRAM = 65536 };

typedef struct cli_udp cli_udp;

typedef struct cli_datagram {
    const void *bytes; /* valid until the next cli_udp_receive */
    size_t size;
    double arrival;  /* on cli_now's clock, however long it then waited to be read */
    uint64_t sender; /* differs between addresses and ports */
} cli_datagram;

typedef enum cli_udp_result {
    CLI_UDP_DATAGRAM,
    CLI_UDP_NOTHING, /* the wait ran out, or a signal came */
    CLI_UDP_END,     /* of standard input */
    CLI_UDP_FAILED   /* with a message */
} cli_udp_result;

/* Exits unless it is NULL, "-", PORT, HOST:PORT or [IPV6]:PORT. It looks nothing up. */
void cli_udp_check_address(const cli_call *call, const char *address);

/* A bare PORT is on loopback. Port 0 picks a free one. "-" takes the bytes of standard input as
 * they come, so that one loop serves both. */
bool cli_udp_listen(const char *address, cli_udp **out);
bool cli_udp_connect(const char *address, cli_udp **out);
void cli_udp_close(cli_udp *udp);

/* "127.0.0.1:7110" or "standard input", for messages. */
const char *cli_udp_name(const cli_udp *udp);

/* Waits at most `seconds`, which may be 0. */
cli_udp_result cli_udp_receive(cli_udp *udp, double seconds, cli_datagram *datagram);
/* That nobody listens is no failure. */
bool cli_udp_send(cli_udp *udp, const void *bytes, size_t size);

#endif
