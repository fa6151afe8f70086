/* The default resolver. Each test works in a folder of its own. */
#include "formats/checks.h"

#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

#define SMALL GROOT(TREE("B", "<AlwaysSuccess/>"))

static char folder[4096];

static void enter_folder(void) {
    (void)snprintf(folder, sizeof folder, "%s/files-XXXXXX", getenv("LARCH_BUILD_DIR"));
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *walk) {
    (void)facts, (void)kind, (void)walk;
    return remove(path);
}

static void remove_folder(void) {
    ck_assert(chdir("..") == 0 && nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0);
}

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    ck_assert(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void load(rig *r, const char *path) {
    r->program = larch_load(r->library, path);
}

START_TEST(paths_may_be_in_any_script) {
    rig *r = rig_open(NULL);
    ck_assert(mkdir("怪物 ü", 0700) == 0);
    write_file("怪物 ü/狼.xml", GROOT(INCLUDE("../общий.xml") TREE("狼", "<SubTree ID='B'/>")));
    write_file("общий.xml", SMALL);
    load(r, "怪物 ü/狼.xml");
    assert_loaded(r, 0);
    ck_assert_str_eq(larch_describe(r->program)->file, "怪物 ü/狼.xml");
    rig_start(r);
    assert_tick(r, "S");
    rig_close(r);
}
END_TEST

static const char *const unreadable[][2] = {
    {"gone.xml", "gone.xml:0:0: unreadable-file: cannot read 'gone.xml': there is no such file"},
    {"trees", "cannot read 'trees': it is a directory"},
    {"loop.xml", "cannot read 'loop.xml': its path has too many symbolic links"},
    {"empty.xml", "empty.xml:1:1: unknown-format: the file is empty"},
};

START_TEST(an_unreadable_file_gets_its_cause) {
    rig *r = rig_open(NULL);
    ck_assert(mkdir("trees", 0700) == 0 && symlink("loop.xml", "loop.xml") == 0);
    write_file("empty.xml", "");
    load(r, unreadable[_i][0]);
    assert_one_error(r, unreadable[_i][1]);
    rig_close(r);
}
END_TEST

START_TEST(a_file_past_the_limit_is_not_read) {
    rig *r = rig_open(NULL);
    write_file("huge.xml", SMALL);
    ck_assert(truncate("huge.xml", (64 << 20) + 1) == 0);
    load(r, "huge.xml");
    assert_one_error(r, "file-too-large: 'huge.xml' is larger than the limit of 67108864 bytes");
    ck_assert_uint_lt(r->heap.peak_bytes, 1 << 20);
    rig_close(r);
}
END_TEST

START_TEST(a_pipe_is_read_up_to_the_limit) {
    rig *r = rig_open(&(larch_limits){.file_bytes = strlen(SMALL) - (size_t)_i});
    int ends[2];
    ck_assert(pipe(ends) == 0 && write(ends[1], SMALL, strlen(SMALL)) > 0 && close(ends[1]) == 0);
    char path[32];
    (void)snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    load(r, path);
    if (_i)
        assert_one_error(r, "file-too-large");
    else
        assert_loaded(r, 0);
    rig_close(r);
}
END_TEST

START_TEST(a_cycle_through_links_meets_the_depth_limit) {
    rig *r = rig_open(&(larch_limits){.depth = 30});
    ck_assert(symlink(".", "left") == 0 && symlink(".", "right") == 0);
    write_file("tree.xml", GROOT(INCLUDE("left/tree.xml") INCLUDE("right/tree.xml")));
    load(r, "tree.xml");
    ck_assert_ptr_null(r->program);
    assert_contains(r->messages, "too-deep: includes are nested deeper than the limit of 30");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, enter_folder, remove_folder);
    tcase_add_test(tests, paths_may_be_in_any_script);
    tcase_add_loop_test(tests, an_unreadable_file_gets_its_cause, 0, CASE_COUNT(unreadable));
    tcase_add_test(tests, a_file_past_the_limit_is_not_read);
    tcase_add_loop_test(tests, a_pipe_is_read_up_to_the_limit, 0, 2);
    tcase_add_test(tests, a_cycle_through_links_meets_the_depth_limit);
}
