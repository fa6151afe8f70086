/* Who may use the debugger. Any page in the user's browser can send requests to a local port, and any local program can
 * connect to it. */
#define _DEFAULT_SOURCE
#include "debug/live/server.h"

#include <arpa/inet.h>
#include <strings.h>
#include <unistd.h>

enum { RANDOM_BYTES = 16, LOOPBACK_NETWORK = 127, HTTP_PORT = 80 };

static const char *set_address(gate *g, const char *text) {
    struct in_addr address;
    if (inet_pton(AF_INET, text, &address) != 1 || address.s_addr == htonl(INADDR_ANY))
        return "`address` must be one IPv4 address of this machine, such as 127.0.0.1";
    inet_ntop(AF_INET, &address, g->address, sizeof g->address);
    g->is_loopback = ntohl(address.s_addr) >> 24 == LOOPBACK_NETWORK;
    return NULL;
}

static const char *set_token(gate *g, const char *text) {
    size_t length = strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_");
    if (text[length] || length < SHORTEST_TOKEN || length > LONGEST_TOKEN)
        return "`token` must be 16 to 64 letters, digits, `-` and `_`";
    memcpy(g->token, text, length);
    return NULL;
}

static const char *draw_token(gate *g) {
    unsigned char bytes[RANDOM_BYTES];
    if (getentropy(bytes, sizeof bytes) != 0) return "the system gives no random bytes for a token";
    for (size_t i = 0; i < sizeof bytes; i++) (void)snprintf(g->token + 2 * i, 3, "%02x", bytes[i]);
    return NULL;
}

const char *larch_set_up_gate(gate *g, const larch_live_def *def) {
    const char *problem = set_address(g, def->address ? def->address : "127.0.0.1");
    return problem ? problem : def->token ? set_token(g, def->token) : draw_token(g);
}

/* ---- Requests ---- */

static bool is_host(const char *host, const char *name, int port) {
    char whole[ADDRESS_SIZE + 16];
    (void)snprintf(whole, sizeof whole, "%s:%d", name, port);
    return strcasecmp(host, whole) == 0 || (port == HTTP_PORT && strcasecmp(host, name) == 0);
}

static bool is_origin_of(const char *origin, const char *host) {
    static const char scheme[] = "http://";
    return strncmp(origin, scheme, strlen(scheme)) == 0 && strcasecmp(origin + strlen(scheme), host) == 0;
}

/* The time that this takes says nothing of the true token. */
static bool is_token(const gate *g, const char *given) {
    char padded[sizeof g->token] = {0};
    memcpy(padded, given, strnlen(given, sizeof padded));
    volatile unsigned difference = 0;
    for (size_t i = 0; i < sizeof padded; i++) difference |= (unsigned char)(padded[i] ^ g->token[i]);
    return !difference;
}

const char *larch_check_request(const gate *g, int port, const char *host, const char *origin, const char *token) {
    /* Another site can make its own name lead here, and would then be of the same origin. */
    if (!host || !(is_host(host, g->address, port) || (g->is_loopback && is_host(host, "localhost", port))))
        return "The Host is not this server.";
    if (origin && !is_origin_of(origin, host)) return "The request comes from another origin.";
    if (!token || !is_token(g, token)) return "The token is missing or wrong. Open the address that the game gave.";
    return NULL;
}
