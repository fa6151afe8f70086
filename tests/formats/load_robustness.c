/* Whatever goes wrong in a load, it says so, leaks nothing, gives the files back and prints nothing. */
#include "formats/checks.h"

#include <unistd.h>

static const char main_file[] = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n"
                                "<root BTCPP_format=\"4\" main_tree_to_execute=\"Main\">\n"
                                "  <!-- -- 狼 -- -->\n"
                                "  <include path=\"./parts.xml\"/>\n"
                                "  <BehaviorTree ID=\"Main\" _description=\"a &amp; b\">\n"
                                "    <Sequence name=\"all\" _onSuccess=\"done := true\">\n"
                                "      <Script code=\"hp := 2.5;\n mood := 'calm'\"/>\n"
                                "      <Repeat num_cycles=\"2\"><Action ID=\"Walk\" speed=\"{hp}\"/></Repeat>\n"
                                "      <SubTree ID=\"Part\" life=\"{hp}\" _skipIf=\"hp < 1 && hp &gt; 0\"/>\n"
                                "      <SubTree ID=\"Part\" name=\"again\" life=\"3\" _autoremap=\"true\"/>\n"
                                "    </Sequence>\n"
                                "  </BehaviorTree>\n"
                                "  <TreeNodesModel>\n"
                                "    <Action ID=\"Walk\">\n"
                                "      <input_port name=\"speed\" type=\"double\">How fast.</input_port>\n"
                                "      <input_port name=\"by\" type=\"std::vector<int>\" default=\"1;2\"/>\n"
                                "    </Action>\n"
                                "    <SubTree ID=\"Part\"><inout_port name=\"life\"><![CDATA[<hp>]]></inout_port>"
                                "</SubTree>\n"
                                "  </TreeNodesModel>\n"
                                "</root>\n";

static const char included_file[] =
    "<?xml version='1.0' encoding='GBK'?>" GROOT(TREE("Part", "<ScriptCondition name='\xC0\xC7' code='life > 1'/>"));

/* A game that lends copies of the two files and checks each diagnostic. */
typedef struct host {
    counting_heap heap;
    larch_library *library;
    larch_bytes main_file;
    int lent, errors, unplaced;
    bool out_of_memory;
} host;

static bool lend(void *context, const char *path, larch_bytes *bytes) {
    host *h = context;
    larch_bytes content = {included_file, sizeof included_file - 1};
    if (strcmp(path, "tree.xml") == 0)
        content = h->main_file;
    else if (strcmp(path, "parts.xml") != 0)
        return false;
    void *copy = malloc(content.size);
    if (!copy) abort();
    *bytes = (larch_bytes){memcpy(copy, content.data, content.size), content.size};
    h->lent++;
    return true;
}

static void take_back(void *context, larch_bytes bytes) {
    ((host *)context)->lent--;
    free((void *)bytes.data);
}

static void note(void *context, const larch_diagnostic *diagnostic) {
    host *h = context;
    h->errors += diagnostic->severity == LARCH_ERROR;
    h->unplaced += !*diagnostic->file || !diagnostic->line || !diagnostic->column || !*diagnostic->message;
    h->out_of_memory |= strcmp(diagnostic->code, "out-of-memory") == 0;
}

static larch_status succeed(larch_call *call) {
    (void)call;
    return LARCH_SUCCESS;
}

static void stub(void *context, larch_node_def *def) {
    (void)context;
    if (def->kind == LARCH_ACTION || def->kind == LARCH_CONDITION) def->tick = succeed;
}

/* Refuses the load's allocation `fail_at`, if not 0. Returns whether it loaded. */
static bool load(host *h, larch_bytes content, size_t fail_at) {
    *h = (host){.main_file = content};
    h->library = larch_library_create(&(larch_library_def){note, h, counting_allocator(&h->heap)});
    size_t bytes_before = h->heap.live_bytes;
    h->heap.allocations = 0;
    h->heap.fail_at = fail_at;
    larch_load_def def = {.path = "tree.xml", .resolver = {lend, take_back, h}, .stubs = {stub}};
    bool loaded = larch_load_from(h->library, &def) != NULL;
    ck_assert_int_eq(h->lent, 0);
    ck_assert_int_eq(loaded, h->errors == 0);
    if (!loaded) ck_assert_uint_eq(h->heap.live_bytes, bytes_before);
    larch_library_destroy(h->library);
    ck_assert_uint_eq(h->heap.live_bytes, 0);
    return loaded;
}

START_TEST(each_allocation_may_fail) {
    host h;
    larch_bytes content = {main_file, sizeof main_file - 1};
    ck_assert(load(&h, content, 0));
    size_t allocations = h.heap.allocations;
    ck_assert_uint_gt(allocations, 10);
    for (size_t fail_at = 1; fail_at <= allocations; fail_at++) {
        ck_assert_msg(!load(&h, content, fail_at), "loaded without allocation %zu", fail_at);
        ck_assert_msg(h.out_of_memory, "no word of memory at allocation %zu", fail_at);
    }
}
END_TEST

START_TEST(a_file_may_end_anywhere) {
    host h;
    for (size_t size = 1; size < sizeof main_file - 2; size++) {
        ck_assert(!load(&h, (larch_bytes){main_file, size}, 0));
        ck_assert_msg(h.errors == 1 && !h.unplaced && !h.out_of_memory, "cut at %zu", size);
    }
}
END_TEST

static size_t random_below(uint64_t *state, size_t bound) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*state >> 33) % bound;
}

enum { LONGEST_PIECE = 60, MOST_MUTATIONS = 3 };

/* Replaces a few bytes with nothing, a piece of markup, any byte, or another part of the file. */
static size_t mutate(char *text, size_t size, uint64_t *state) {
    static const char *const markup[] = {"<",   ">", "/>", "</", "\"",  "'",  "=",    "&",   "&#",        "&#x1;",
                                         "\r",  " ", ":",  "_",  "{",   "}",  "<!--", "-->", "<![CDATA[", "]]>",
                                         "<?x", "é", "0",  "-",  "<a>", "ID", "</a>", "@",   "<SubTree/>"};
    char piece[LONGEST_PIECE];
    size_t length = 0;
    switch (random_below(state, 4)) {
    case 0: break;
    case 1: piece[length++] = (char)random_below(state, 256); break;
    case 2:
        length = random_below(state, LONGEST_PIECE);
        memcpy(piece, main_file + random_below(state, sizeof main_file - length), length);
        break;
    default:
        for (const char *at = markup[random_below(state, CASE_COUNT(markup))]; *at; at++) piece[length++] = *at;
    }
    size_t removed = random_below(state, 4), at = random_below(state, size - removed);
    memmove(text + at + length, text + at + removed, size - at - removed);
    memcpy(text + at, piece, length);
    return size - removed + length;
}

/* Returns how many of them loaded. */
static int load_mutants(int count) {
    int loaded = 0;
    for (int seed = 1; seed <= count; seed++) {
        char text[sizeof main_file + MOST_MUTATIONS * LONGEST_PIECE];
        size_t size = sizeof main_file - 1;
        memcpy(text, main_file, size);
        uint64_t state = (uint64_t)seed * 0x9E3779B97F4A7C15U;
        for (size_t left = 1 + random_below(&state, MOST_MUTATIONS); left; left--) size = mutate(text, size, &state);
        host h;
        loaded += load(&h, (larch_bytes){text, size}, 0);
        ck_assert_msg(!h.unplaced && !h.out_of_memory, "seed %d:\n%.*s", seed, (int)size, text);
    }
    return loaded;
}

START_TEST(a_mutated_file_loads_or_gets_placed_errors) {
    enum { COUNT = 20000 };
    int loaded = load_mutants(COUNT);
    ck_assert_int_gt(loaded, COUNT / 50);
    ck_assert_int_lt(loaded, COUNT / 2);
}
END_TEST

START_TEST(nothing_is_printed) {
    FILE *printed = tmpfile();
    int real_stderr = dup(STDERR_FILENO);
    ck_assert(printed && dup2(fileno(printed), STDERR_FILENO) >= 0);
    (void)load_mutants(2000);
    ck_assert(dup2(real_stderr, STDERR_FILENO) >= 0);
    ck_assert_int_eq(lseek(fileno(printed), 0, SEEK_END), 0);
    (void)fclose(printed);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_allocation_may_fail);
    tcase_add_test(tests, a_file_may_end_anywhere);
    tcase_add_test(tests, a_mutated_file_loads_or_gets_placed_errors);
    tcase_add_test(tests, nothing_is_printed);
}
