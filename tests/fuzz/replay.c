/* The inputs in regressions/TARGET/ each once broke a promise. A name says what is expected now: NAME.loads or
 * NAME.refused, so an input that has gone stale cannot pass unseen. */
#define _POSIX_C_SOURCE 200809L
#include "fuzz/targets.h"

#include <glob.h>
#include <stdlib.h>

static glob_t inputs;

START_TEST(an_input_that_once_broke_a_promise_does_not) {
    char *path = inputs.gl_pathv[_i];
    buffer input = read_whole_file(path);
    bool must_load = strcmp(strrchr(path, '.'), ".loads") == 0;
    buffer folder = {0};
    append_to_buffer(&folder, path, (size_t)(strrchr(path, '/') - path));
    target_fn *target = find_target(strrchr(folder.bytes, '/') + 1);
    ck_assert_msg(target, "%s", path); /* Check names the last assertion if the target aborts */
    ck_assert_msg(target((larch_bytes){input.bytes, input.size}) == must_load, "%s", path);
    free(folder.bytes);
    free(input.bytes);
}
END_TEST

void add_tests(TCase *tests) {
    buffer pattern = {0};
    const char *source = getenv("LARCH_SOURCE_DIR");
    print_to_buffer(&pattern, "%s/tests/fuzz/regressions/*/*.*", source ? source : ".");
    if (glob(pattern.bytes, 0, NULL, &inputs) == 0)
        tcase_add_loop_test(tests, an_input_that_once_broke_a_promise_does_not, 0, (int)inputs.gl_pathc);
    free(pattern.bytes);
}
