#ifndef LARCH_TESTS_TABLES_H
#define LARCH_TESTS_TABLES_H

#include "support/rig.h"

/* Runs the test once for each row, with `_i` as its index. */
#define add_table_test(tests, test, table) tcase_add_loop_test(tests, test, 0, (int)(sizeof(table) / sizeof *(table)))

#endif
