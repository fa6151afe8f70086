/* HTTP, on civetweb. Every request ends in `serve`, so none reaches what civetweb can do with files and scripts. */
#define _DEFAULT_SOURCE
#include "debug/live/server.h"

#include "debug/page.h"
#include "formats/json/syntax.h"

#include <civetweb.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

/* Reading JSON recurses, and civetweb's threads have only 100 KiB of stack. */
enum { LARGEST_COMMAND = 16384, DEEPEST_COMMAND = 8, LONGEST_POLL_MS = 1000 };

typedef enum http_status {
    HTTP_OK = 200,
    HTTP_ACCEPTED = 202,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_TOO_LARGE = 413,
    HTTP_UNAVAILABLE = 503
} http_status;

/* ---- Answers ---- */

static http_status answer(struct mg_connection *client, http_status status, const char *type, larch_bytes body) {
    mg_printf(client,
              "HTTP/1.1 %d %s\r\n"
              "Content-Type: %s; charset=utf-8\r\n"
              "Content-Length: %zu\r\n"
              "Connection: close\r\n"
              "Cache-Control: no-store\r\n"
              "Referrer-Policy: no-referrer\r\n"
              "X-Content-Type-Options: nosniff\r\n"
              "X-Frame-Options: DENY\r\n"
              "Content-Security-Policy: frame-ancestors 'none'\r\n"
              "Cross-Origin-Resource-Policy: same-origin\r\n\r\n",
              (int)status, mg_get_response_code_text(client, (int)status), type, body.size);
    mg_write(client, body.data, body.size);
    return status;
}

static http_status say(struct mg_connection *client, http_status status, const char *text) {
    return answer(client, status, "text/plain", (larch_bytes){text, strlen(text)});
}

static http_status out_of_memory(struct mg_connection *client) {
    return say(client, HTTP_UNAVAILABLE, "The game is out of memory.");
}

/* Null if it is missing or does not fit. */
static const char *parameter(const struct mg_connection *client, const char *name, char *value, size_t size) {
    const char *query = mg_get_request_info(client)->query_string;
    return query && mg_get_var(query, strlen(query), name, value, size) > 0 ? value : NULL;
}

/* ---- Polls ---- */

static bool read_count(const struct mg_connection *client, const char *name, uint64_t *count) {
    char digits[20];
    if (!parameter(client, name, digits, sizeof digits) || digits[strspn(digits, "0123456789")]) return false;
    *count = strtoull(digits, NULL, 10);
    return true;
}

static http_status serve_poll(server *s, struct mg_connection *client) {
    bookmark from;
    if (!read_count(client, "session", &from.session) || !read_count(client, "since", &from.place))
        return say(client, HTTP_BAD_REQUEST, "A poll needs the numbers `session` and `since`.");
    char *lines = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&lines, &size);
    if (!stream) return out_of_memory(client);
    larch_answer_poll(&s->exchange, from, stream);
    bool whole = !ferror(stream);
    whole &= fclose(stream) == 0;
    http_status status =
        whole ? answer(client, HTTP_OK, "application/x-ndjson", (larch_bytes){lines, size}) : out_of_memory(client);
    free(lines);
    return status;
}

/* ---- Commands ---- */

const source *larch_open_command(findings *found, larch_bytes text) {
    return larch_open_source(&(reader){.limits.file_bytes = LARGEST_COMMAND, .found = found}, "", text, (position){0});
}

typedef struct inspection {
    larch_bytes text;
    bool is_json;
} inspection;

/* Without cJSON, which the game's thread may be using. */
static void inspect(void *argument) {
    inspection *job = argument;
    findings found = {0};
    json_outline outline;
    const source *text = memchr(job->text.data, 0, job->text.size) ? NULL : larch_open_command(&found, job->text);
    job->is_json = text && larch_outline_json(&found, text, DEEPEST_COMMAND, &outline) && !found.error_count;
}

static http_status serve_command(server *s, struct mg_connection *client) {
    char body[LARGEST_COMMAND + 1];
    size_t size = 0;
    for (int got; size < sizeof body && (got = mg_read(client, body + size, sizeof body - size)) > 0;)
        size += (size_t)got;
    if (size > LARGEST_COMMAND) return say(client, HTTP_TOO_LARGE, "A command has at most 16 KiB.");

    larch_allocator allocator = shared_allocator();
    inspection job = {{body, size}};
    if (!larch_work_run(&allocator, inspect, &job)) return out_of_memory(client);
    if (!job.is_json) return say(client, HTTP_BAD_REQUEST, "The command is not JSON, or is nested too deep.");
    char *text = strndup(body, size);
    if (!text) return out_of_memory(client);
    if (larch_post_command(&s->exchange, text)) return say(client, HTTP_ACCEPTED, "");
    free(text);
    return say(client, HTTP_UNAVAILABLE, "The game has not yet taken the earlier commands.");
}

/* ---- Requests ---- */

static bool asks_for(const struct mg_request_info *request, const char *method, const char *path) {
    return strcmp(request->request_method, method) == 0 && strcmp(request->local_uri, path) == 0;
}

static int serve(struct mg_connection *client) {
    const struct mg_request_info *request = mg_get_request_info(client);
    server *s = mg_get_user_data(mg_get_context(client));
    bool wants_page = asks_for(request, "GET", "/");
    char in_query[LONGEST_TOKEN + 1];
    const char *token =
        wants_page ? parameter(client, "token", in_query, sizeof in_query) : mg_get_header(client, "X-Larch-Token");
    const char *refusal = larch_check_request(&s->gate, request->server_port, mg_get_header(client, "Host"),
                                              mg_get_header(client, "Origin"), token);
    return (int)(refusal      ? say(client, HTTP_FORBIDDEN, refusal)
                 : wants_page ? answer(client, HTTP_OK, "text/html", (larch_bytes){larch_page, larch_page_size})
                 : asks_for(request, "GET", "/poll")     ? serve_poll(s, client)
                 : asks_for(request, "POST", "/command") ? serve_command(s, client)
                                                         : say(client, HTTP_NOT_FOUND, "There is no such thing here."));
}

/* For what is not HTTP. civetweb's own answer calls gmtime, whose result the game may be using. */
static int serve_error(struct mg_connection *client, int status, const char *message) {
    (void)message;
    say(client, (http_status)status, "The request cannot be read.");
    return 0;
}

/* ---- Starting ---- */

/* civetweb tells only its log why it cannot start. The first message is the cause. */
static _Thread_local char *starting_problem;

static int keep_first_message(const struct mg_connection *client, const char *message) {
    (void)client;
    if (starting_problem) (void)snprintf(starting_problem, PROBLEM_SIZE, "%s", message);
    starting_problem = NULL;
    return 1;
}

static void prepare_civetweb(void) {
    mg_init_library(0);
}

static struct mg_context *listen_on(server *s, uint16_t port) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_civetweb);
    char place[ADDRESS_SIZE + 8];
    (void)snprintf(place, sizeof place, "%s:%u", s->gate.address, (unsigned)port);
    /* A browser makes at most six requests at once. A client that stalls loses its thread after the timeout. */
    const char *options[] = {"listening_ports", place, "num_threads", "12", "request_timeout_ms", "1000",
                             "tcp_nodelay",     "1",   NULL};
    /* The new threads inherit this mask, so the game's signals go to its own. */
    sigset_t all, before;
    sigfillset(&all);
    sigdelset(&all, SIGSEGV); /* a crash must still reach the game's handler */
    sigdelset(&all, SIGBUS);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    struct mg_callbacks callbacks = {
        .begin_request = serve, .log_message = keep_first_message, .http_error = serve_error};
    struct mg_context *context = mg_start(&callbacks, s, options);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return context;
}

bool larch_start_server(server *s, const larch_live_def *def, char problem[PROBLEM_SIZE]) {
    const char *bad_def = larch_set_up_gate(&s->gate, def);
    (void)snprintf(problem, PROBLEM_SIZE, "%s", bad_def ? bad_def : "the system lacks memory or threads");
    /* A browser must not seem to be gone while its poll waits. */
    uint32_t longest_poll_ms = def->patience_ms / 4 < LONGEST_POLL_MS ? def->patience_ms / 4 : LONGEST_POLL_MS;
    /* A page that outlives the game must not take the next game's stream for its own. */
    uint64_t first_session = larch_milliseconds() * 1000 + 1;
    if (bad_def || !larch_open_exchange(&s->exchange, first_session, longest_poll_ms)) return false;
    starting_problem = problem;
    s->context = listen_on(s, def->port);
    starting_problem = NULL;
    if (!s->context) {
        larch_free_exchange(&s->exchange);
        return false;
    }
    struct mg_server_port bound = {0};
    mg_get_server_ports(s->context, 1, &bound);
    s->port = bound.port;
    (void)snprintf(s->url, sizeof s->url, "http://%s:%d/?token=%s", s->gate.address, s->port, s->gate.token);
    return true;
}

/* ---- Stopping ---- */

/* civetweb's listener sees that it is to stop only every two seconds, or when someone connects. */
static void *wake_listener(void *argument) {
    server *s = argument;
    for (;;) {
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
        char why[PROBLEM_SIZE];
        struct mg_connection *caller =
            s->stopped ? NULL : mg_connect_client(s->gate.address, s->port, 0, why, sizeof why);
        if (!caller) return NULL;
        mg_close_connection(caller);
    }
}

void larch_stop_server(server *s) {
    larch_close_exchange(&s->exchange);
    pthread_t waker;
    bool wakes = pthread_create(&waker, NULL, wake_listener, s) == 0;
    mg_stop(s->context);
    s->stopped = true;
    if (wakes) pthread_join(waker, NULL);
    larch_free_exchange(&s->exchange);
}
