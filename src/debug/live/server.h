/* The web server. server.c runs it and answers requests; guards.c says whose. */
#ifndef LARCH_DEBUG_LIVE_SERVER_H
#define LARCH_DEBUG_LIVE_SERVER_H

#include "debug/live/exchange.h"
#include "larch/live.h"

enum { SHORTEST_TOKEN = 16, LONGEST_TOKEN = 64, ADDRESS_SIZE = 16, PROBLEM_SIZE = 320 };

typedef struct gate {
    char address[ADDRESS_SIZE];
    bool is_loopback;
    char token[LONGEST_TOKEN + 1]; /* padded with zeroes */
} gate;

typedef struct server {
    exchange exchange;
    gate gate;
    struct mg_context *context;
    int port;
    atomic_bool stopped;
    char url[ADDRESS_SIZE + LONGEST_TOKEN + 32];
} server;

/* ---- server.c ---- */

/* `s` is all zero. If it fails, `problem` says why, and there is nothing to stop. */
bool larch_start_server(server *s, const larch_live_def *def, char problem[PROBLEM_SIZE]);
void larch_stop_server(server *s);

/* A command's text as a source for the JSON reader, inside a job; or null, with findings. */
struct findings;
const struct source *larch_open_command(struct findings *found, larch_bytes text);

/* ---- guards.c: these return null, or what is wrong ---- */

const char *larch_set_up_gate(gate *g, const larch_live_def *def);

/* Each of a request's texts may be null. */
const char *larch_check_request(const gate *g, int port, const char *host, const char *origin, const char *token);

#endif
