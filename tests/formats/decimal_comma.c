/* A host program whose locale writes 1,5. The build makes that locale. */
#include "formats/checks.h"

#include <locale.h>

static void use_german_locale(void) {
    char folder[4096];
    (void)snprintf(folder, sizeof folder, "%s/tests/formats", getenv("LARCH_BUILD_DIR"));
    ck_assert(setenv("LOCPATH", folder, 1) == 0 && setlocale(LC_NUMERIC, "de_DE.UTF-8"));
    ck_assert_str_eq(localeconv()->decimal_point, ",");
}

START_TEST(numbers_keep_their_point) {
    rig *r = rig_open(NULL);
    rig_run(r, "<SubTree ID='Sum' given='0.25' sum='{sum}' text='{text}'/></BehaviorTree>" TREE(
                   "Sum", "<Script code=\"sum := 1.5 + given + preset; text := 'is ' .. sum\"/>")
                   MODEL("<SubTree ID='Sum'><input_port name='preset' type='double' default='1.25e-1'/></SubTree>"));
    assert_tick(r, "S");
    ck_assert_float_eq(rig_get(r, "sum").as.number, 1.875F);
    assert_contains(rig_get(r, "text").as.string, "is 1.875");
    ck_assert_str_eq(localeconv()->decimal_point, ",");
    rig_close(r);
}
END_TEST

START_TEST(a_comma_is_still_no_decimal_point) {
    rig *r = rig_open(NULL);
    rig_load_nodes(r, "<Walk speed='1,5'/></BehaviorTree>" MODEL(
                          "<Action ID='Walk'><input_port name='speed' type='float'/></Action>"));
    assert_one_error(r, "tree.xml:2:14: ");
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, use_german_locale, NULL);
    tcase_add_test(tests, numbers_keep_their_point);
    tcase_add_test(tests, a_comma_is_still_no_decimal_point);
}
