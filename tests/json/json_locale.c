#include "samples.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

/* Pashto's decimal separator takes two bytes, which cJSON's own reading of numbers cannot cope with. */
START_TEST(numbers_do_not_follow_the_hosts_locale) {
    char folder[4096];
    (void)snprintf(folder, sizeof folder, "%s/tests/json", getenv("LARCH_BUILD_DIR"));
    ck_assert_int_eq(setenv("LOCPATH", folder, 1), 0);
    ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, "ps_AF.UTF-8"));
    ck_assert_uint_eq(strlen(localeconv()->decimal_point), 2);

    rig *r = rig_open(NULL);
    load_brain(r, "{'keys': {'a': 1.5, 'v': {'type': 'vector', 'default': [0.25, 2]}}, 'tree': 'AlwaysSuccess'}");
    rig_start(r);
    ck_assert_float_eq(rig_get(r, "a").as.number, 1.5F);
    ck_assert_float_eq(rig_get(r, "v").as.vector.x, 0.25F);
    rig_close(r);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, numbers_do_not_follow_the_hosts_locale);
}
