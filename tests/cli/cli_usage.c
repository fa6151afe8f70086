#include "shell.h"

START_TEST(help_and_version_go_to_standard_output) {
    ck_assert_str_eq(larch_exits(0, "--version")->out, "larch " LARCH_VERSION "\n");
    static const struct {
        const char *words, *part;
    } requests[] = {{"--help", "\n  run "},
                    {"help", "Exit status"},
                    {"help nodes", "Usage: larch nodes [OPTION]"},
                    {"help run", "--scenario FILE"},
                    {"run tree.xml --help", "Usage: larch run TREE"}};
    for (int i = 0; i < LENGTH(requests); i++) {
        const outcome *result = larch_exits(0, requests[i].words);
        assert_contains(result->out, requests[i].part);
        ck_assert_str_eq(result->err, "");
    }
}
END_TEST

static const struct {
    const char *words, *message;
} misuses[] = {
    {"", "expected a command"},
    {"walk", "unknown command 'walk'"},
    {"help walk", "unknown command 'walk'"},
    {"--verbose", "unknown option '--verbose'"},
    {"run", "needs a TREE"},
    {"nodes Sequence", "takes no argument"},
    {"check", "needs a PATH"},
    {"check a --format xml", "expected text, json, sarif or github"},
    {"convert a -o b", "needs --to"},
    {"convert a --to groot", "needs -o"},
    {"convert a --to yaml -o b", "expected groot, behavior3, b3-workspace or larch"},
    {"palette --to larch", "expected groot, behavior3 or b3-workspace"},
    {"run a b", "unexpected 'b'"},
    {"run a --fast", "unknown option '--fast'"},
    {"run a --scenario", "--scenario needs a value"},
    {"run a --scenario --dump", "--scenario needs a value"},
    {"run a --tree=", "--tree needs a value"},
    {"run a --dump=yes", "takes no value"},
    {"run a --seed 1 --seed=2", "given twice"},
    {"run a --format xml", "expected text or jsonl"},
    {"run a --ticks -1", "expected a whole number"},
    {"run a --seed 18446744073709551616", "expected a whole number"},
};

START_TEST(wrong_usage_exits_with_2) {
    const outcome *result = larch_exits(2, misuses[_i].words);
    assert_contains(result->err, misuses[_i].message);
    assert_contains(result->err, "--help");
    ck_assert_str_eq(result->out, "");
}
END_TEST

START_TEST(a_file_may_start_with_a_dash) {
    put_file("-a.json", "{'tree': 'AlwaysFailure'}");
    ck_assert_str_eq(larch_exits(0, "run -- -a.json")->out, "tick 0 at 0 ms\n  status FAILURE\n");
}
END_TEST

START_TEST(missing_files_exit_with_1) {
    put_file("tree.json", "{'tree': 'AlwaysSuccess'}");
    static const char *const commands[] = {"run absent.json", "run tree.json --scenario absent.json",
                                           "run tree.json --catalog absent.json"};
    for (int i = 0; i < LENGTH(commands); i++) {
        const outcome *result = larch_exits(1, commands[i]);
        assert_contains(result->err, "absent.json");
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, enter_folder, leave_folder);
    tcase_add_test(tests, help_and_version_go_to_standard_output);
    tcase_add_loop_test(tests, wrong_usage_exits_with_2, 0, LENGTH(misuses));
    tcase_add_test(tests, a_file_may_start_with_a_dash);
    tcase_add_test(tests, missing_files_exit_with_1);
}
