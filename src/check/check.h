/* Checking a file without the game. Everything here runs inside a job (model/work.h). */
#ifndef LARCH_CHECK_CHECK_H
#define LARCH_CHECK_CHECK_H

#include "formats/reader.h"
#include "larch/tools.h"

/* A reader with an empty brain. */
reader *larch_new_reader(const larch_library *library, const larch_check_def *def, findings *found);

/* Reads the file and compiles all its trees. Returns the brain as it was read, with what was inferred or borrowed from
 * neighbours; a variant comes merged with its base. Null if there are errors. */
const brain *larch_check_brain(const larch_library *library, const larch_check_def *def, findings *found);

/* Runs `work`, whose findings are then reported. Returns false if there were errors. */
bool larch_run_reporting(const larch_library *library, void (*work)(void *argument, findings *found), void *argument);

/* Adds to the brain's palette each node type that its trees use and that nothing declares. */
void larch_infer_nodes(reader *load);

/* Whether the catalog or the brain's palette has that node type. */
bool larch_declares_node(const reader *load, const char *type);

/* Changes the Groot trees where BehaviorTree.CPP is more lenient than a load, with a warning for each change. */
void larch_forgive_groot_habits(reader *load);

/* Adds to the brain each tree that it calls but lacks, if one of `def->neighbours` has it. */
void larch_borrow_trees(const larch_library *library, const larch_check_def *def, reader *load);

#endif
