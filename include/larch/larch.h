/* Larch: behaviour trees for games. This header brings in the whole API but kit.h, the stock leaves.
 *
 *   library.h     what the game offers: leaves, functions, keys, enums, records
 *   load.h        tree files to programs
 *   cooked.h      programs that were compiled beforehand
 *   tools.h       checking tree files, and writing them for other editors
 *   program.h     what a program holds
 *   world.h       units and the clock
 *   events.h      telling and asking a unit
 *   snapshot.h    saving, restoring and hashing
 *   record.h      recording what units do, for `larch view`
 *   live.h        watching and stopping them in a browser
 *   observe.h     being told which nodes they tick
 *   blackboard.h  a unit's keys
 *   call.h        what a leaf sees while it runs
 *
 * In every struct whose name ends in _def, a field left at zero takes its default, and Larch copies what it keeps. */
#ifndef LARCH_H
#define LARCH_H

#include "larch/blackboard.h"
#include "larch/call.h"
#include "larch/cooked.h"
#include "larch/events.h"
#include "larch/library.h"
#include "larch/live.h"
#include "larch/load.h"
#include "larch/observe.h"
#include "larch/program.h"
#include "larch/record.h"
#include "larch/snapshot.h"
#include "larch/tools.h"
#include "larch/world.h"

#endif
