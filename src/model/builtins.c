#include "model/builtins.h"

#include "model/work.h"

#include <string.h>

#define F LARCH_FAILURE
#define S LARCH_SUCCESS
#define R LARCH_RUNNING
#define K LARCH_SKIPPED

#define LEAF 0, 0
#define DECORATOR 1, 1
#define COMPOSITE 1, ANY_NUMBER

#define PORTS(...) ((const larch_port_def[]){__VA_ARGS__, {0}})
#define INT_PORT(name, default_value, description) \
    { name, LARCH_INT, LARCH_IN, default_value, description }
#define BOOL_PORT(name, default_value, description) \
    { name, LARCH_BOOL, LARCH_IN, default_value, description }
#define ANY_PORT(name, description) \
    { name, LARCH_NONE, LARCH_IN, NULL, description }
#define STATUS_PORT(name, default_value, description) \
    { name, LARCH_ENUM, LARCH_IN, default_value, description, "NodeStatus" }
#define SCRIPT_PORT(name, description) \
    { name, LARCH_STRING, LARCH_IN, NULL, description, PORT_SCRIPT }
#define KEY_NAME_PORT(name, description) \
    { name, LARCH_STRING, LARCH_IN, NULL, description, PORT_KEY_NAME }

const larch_enum_def larch_status_enum = {
    "NodeStatus", (const larch_constant_def[]){{"FAILURE", F}, {"SUCCESS", S}, {"RUNNING", R}, {"SKIPPED", K}, {0}}};

#define CASE(n) ANY_PORT("case_" #n, "The value that picks child " #n ".")
#define SWITCH(n, ...)                                                                                                 \
    {                                                                                                                  \
        "Switch" #n, SHAPE_SWITCH, TRAIT_GROOT, (n) + 1, (n) + 1, S,                                                   \
            PORTS(ANY_PORT("variable", "The key to look at."), __VA_ARGS__),                                           \
            "On every tick, runs the child of the first case that equals `variable` as text or as a number, else the " \
            "last "                                                                                                    \
            "child. Another running child is halted first."                                                            \
    }

#define QUEUE_LOOP(name, item)                                                                                      \
    {                                                                                                               \
        name, SHAPE_QUEUE_LOOP, TRAIT_GROOT | TRAIT_WAITS | TRAIT_SKIPS, DECORATOR, S,                              \
            PORTS({"queue", item, LARCH_IN, NULL,                                                                   \
                   "A literal such as `1;2;3`, refilled at each start, or a list key, which is used up.",           \
                   .list = true},                                                                                   \
                  {"value", item, LARCH_OUT, NULL, "Gets each item."},                                              \
                  STATUS_PORT("if_empty", "SUCCESS", "The result when no item is left.")),                          \
            "Runs its child for each item of a queue, one item a tick at most. FAILURE as soon as the child fails." \
    }

#define FLOAT_PORT(name, default_value, description) \
    { name, LARCH_FLOAT, LARCH_IN, default_value, description }
#define TEXT_PORT(name, is_optional, description) \
    { name, LARCH_STRING, LARCH_IN, NULL, description, .optional = (is_optional) }
#define OPTIONAL_SCRIPT_PORT(name, description) \
    { name, LARCH_STRING, LARCH_IN, NULL, description, PORT_SCRIPT, true }
#define LIST_PORT ANY_PORT("list", "A list key.")
#define ITEM_PORTS(which)                                              \
    {"item", LARCH_NONE, LARCH_OUT, NULL, "Gets " which " item."}, {   \
        "index", LARCH_INT, LARCH_OUT, NULL, "Gets its index, from 0." \
    }
#define UNCHANGED \
    { F, S, R, K }

#define ENTRY PORTS(KEY_NAME_PORT("entry", "The key to watch."))
#define CYCLES PORTS(INT_PORT("num_cycles", NULL, "How many times the child must succeed; -1 for ever."))
#define ATTEMPTS PORTS(INT_PORT("num_attempts", NULL, "How many times the child may fail; -1 for ever."))

#define OPTIONAL_PORT(name, type, description) \
    { name, type, LARCH_IN, NULL, description, .optional = true }
#define OUT_PORT(name, type, description) \
    { name, type, LARCH_OUT, NULL, description }
#define RESULT_PORT OUT_PORT("result", LARCH_NONE, "Gets the result.")
#define KEY_NAMES_PORT(name, description) \
    { name, LARCH_STRING, LARCH_IN, NULL, description, PORT_KEY_NAMES, true }
#define FORMULA_PORT(is_optional) \
    { "value", LARCH_STRING, LARCH_IN, NULL, "An expression, as Behavior3 writes them.", PORT_FORMULA, is_optional }
#define SECONDS_PORT(name) FLOAT_PORT(name, NULL, "Seconds of game time.")
#define MAX_LOOP PORTS(INT_PORT("maxLoop", "-1", "The most rounds; below 0 there is no limit."))
#define TRIES PORTS(OPTIONAL_PORT("count", LARCH_INT, "The most tries; without one there is no limit."))
#define BOUND_PORT(name, relation) OPTIONAL_PORT(name, LARCH_FLOAT, "SUCCESS if the value is " relation " this.")

#define WHILE_EQUAL(name, type)                                                                               \
    {                                                                                                         \
        name, SHAPE_WHILE_EQUAL, TRAIT_WAITS, DECORATOR, S,                                                   \
            PORTS(OPTIONAL_PORT("value_A", type, "One value."), OPTIONAL_PORT("value_B", type, "The other."), \
                  STATUS_PORT("return_on_mismatch", "FAILURE", "The result while they differ.")),             \
            "Runs its child while two values are equal, and halts it when they differ."                       \
    }

/* clang-format off */
const builtin larch_builtins[] = {
    {"Sequence", SHAPE_SEQUENCE, TRAIT_GROOT | TRAIT_RELAYS, COMPOSITE, S, NULL,
     "Runs its children in order until one fails, resuming at the one that is running. SKIPPED if every child was.",
     .classic = "MemSequence", .workspace = {"Sequence"}},
    {"Fallback", SHAPE_SEQUENCE, TRAIT_GROOT, COMPOSITE, F, NULL,
     "Runs its children in order until one succeeds, resuming at the one that is running. SKIPPED if every child was.",
     .classic = "MemPriority", .workspace = {"Selector"}},
    {"AsyncSequence", SHAPE_SEQUENCE, TRAIT_GROOT | TRAIT_YIELDS, COMPOSITE, S, NULL,
     "A Sequence that yields between children."},
    {"AsyncFallback", SHAPE_SEQUENCE, TRAIT_GROOT | TRAIT_YIELDS, COMPOSITE, F, NULL,
     "A Fallback that yields between children."},
    {"SequenceWithMemory", SHAPE_SEQUENCE, TRAIT_GROOT | TRAIT_YIELDS | TRAIT_KEEPS_PLACE, COMPOSITE, S, NULL,
     "An AsyncSequence that keeps its place after a failure or a halt. Only reaching the end rewinds it."},
    {"ReactiveSequence", SHAPE_REACTIVE, TRAIT_GROOT, COMPOSITE, S, NULL,
     "A Sequence that starts from its first child on every tick. A later child that was running is halted after an "
     "earlier one has failed or given RUNNING."},
    {"ReactiveFallback", SHAPE_REACTIVE, TRAIT_GROOT, COMPOSITE, F, NULL,
     "A Fallback that starts from its first child on every tick. A later child that was running is halted after an "
     "earlier one has succeeded or given RUNNING."},
    {"Parallel", SHAPE_PARALLEL, TRAIT_GROOT | TRAIT_WAITS, COMPOSITE, S,
     PORTS(INT_PORT("success_count", "-1", "Successes that make it succeed; -1 is all children, -2 all but one."),
           INT_PORT("failure_count", "1", "Failures that make it fail, counted the same way.")),
     "Ticks each unfinished child in order, and finishes as soon as a count is reached or success is out of reach. "
     "The children still running are then halted."},
    {"ParallelAll", SHAPE_PARALLEL_ALL, TRAIT_GROOT, COMPOSITE, S,
     PORTS(INT_PORT("max_failures", "1", "Failures that make it fail; -1 is all children.")),
     "Ticks each unfinished child until none is running, then fails if enough of them failed."},
    {"IfThenElse", SHAPE_IF_THEN_ELSE, TRAIT_GROOT | TRAIT_RELAYS, 2, 3, S, NULL,
     "Runs its first child to the end, then the second if that succeeded, else the third (FAILURE without one).",
     .workspace = {"IfElse"}},
    {"WhileDoElse", SHAPE_WHILE_DO_ELSE, TRAIT_GROOT, 2, 3, S, NULL,
     "An IfThenElse that ticks its first child on every tick, and halts the other branch before it changes over."},
    {"TryCatch", SHAPE_TRY_CATCH, TRAIT_GROOT, 2, ANY_NUMBER, S,
     PORTS(BOOL_PORT("catch_on_halt", "false", "Also tick the last child once when halted before a failure.")),
     "Runs all children but the last as a Sequence. If one fails it runs the last, then gives FAILURE."},
    SWITCH(2, CASE(1), CASE(2)),
    SWITCH(3, CASE(1), CASE(2), CASE(3)),
    SWITCH(4, CASE(1), CASE(2), CASE(3), CASE(4)),
    SWITCH(5, CASE(1), CASE(2), CASE(3), CASE(4), CASE(5)),
    SWITCH(6, CASE(1), CASE(2), CASE(3), CASE(4), CASE(5), CASE(6)),

    {"PriorityChain", SHAPE_REACTIVE, TRAIT_PREEMPTS, COMPOSITE, F, NULL,
     "A ReactiveFallback that halts a running lower child before the first action of a higher one starts, so an old stop "
     "never cancels a new order. Conditions, scripts and an action that cannot start leave the lower child running."},
    {"WeightedChoice", SHAPE_WEIGHTED, 0, COMPOSITE, S,
     PORTS(BOOL_PORT("keep", "false", "Roll once in the unit's life, as for a personality.")),
     "Runs one child, picked at random by its Weight, and gives that child's result. Weights that are negative or all zero "
     "are a fault."},
    {"UtilitySelector", SHAPE_UTILITY, 0, COMPOSITE, F,
     PORTS(FLOAT_PORT("margin", "0", "By how much another child must beat the last one chosen.")),
     "On every tick, runs the child with the highest Score; the first wins a tie or, with a margin, the one last chosen. "
     "If it fails, the next best has its turn. "
     "Another running child is halted as in a PriorityChain."},
    {"Service", SHAPE_SERVICE, 0, 2, 2, S,
     PORTS(INT_PORT("msec", NULL, "Milliseconds of game time from one start of the service to the next.")),
     "Runs its second child and gives its results. Meanwhile it runs the first at the start and then on an interval, just "
     "before the second, and ignores its result."},

    {"Inverter", SHAPE_MAP, TRAIT_GROOT | TRAIT_RELAYS, DECORATOR, S, NULL, "Swaps SUCCESS and FAILURE.", {S, F, R, K},
     .classic = "Inverter", .workspace = {"Invert"}},
    {"ForceSuccess", SHAPE_MAP, TRAIT_GROOT, DECORATOR, S, NULL, "Turns FAILURE into SUCCESS.", {S, S, R, K},
     .workspace = {"AlwaysSuccess"}},
    {"ForceFailure", SHAPE_MAP, TRAIT_GROOT, DECORATOR, S, NULL, "Turns SUCCESS into FAILURE.", {F, F, R, K},
     .workspace = {"AlwaysFailure"}},
    {"KeepRunningUntilFailure", SHAPE_MAP, TRAIT_GROOT | TRAIT_WAITS, DECORATOR, S, NULL,
     "Ticks its child once a tick, and gives RUNNING until the child fails.", {F, R, R, R}},
    {"Repeat", SHAPE_REPEAT, TRAIT_GROOT | TRAIT_YIELDS, DECORATOR, S, CYCLES,
     "Runs its child again each time that it succeeds, yielding between rounds. FAILURE as soon as it fails."},
    {"RetryUntilSuccessful", SHAPE_REPEAT, TRAIT_GROOT | TRAIT_YIELDS, DECORATOR, F, ATTEMPTS,
     "Runs its child again each time that it fails, yielding between rounds. SUCCESS as soon as it succeeds."},
    {"RepeatWithinTick", SHAPE_REPEAT, TRAIT_WAITS, DECORATOR, S, CYCLES,
     "A Repeat that does not yield. Past the step budget it is suspended as RUNNING, with a fault."},
    {"RetryWithinTick", SHAPE_REPEAT, TRAIT_WAITS, DECORATOR, F, ATTEMPTS,
     "A RetryUntilSuccessful that does not yield. Past the step budget it is suspended as RUNNING, with a fault."},
    {"RunOnce", SHAPE_RUN_ONCE, TRAIT_GROOT | TRAIT_SKIPS, DECORATOR, S,
     PORTS(BOOL_PORT("then_skip", "true", "Afterwards give SKIPPED, rather than the same result again.")),
     "Runs its child to the end once in the unit's life."},
    {"Precondition", SHAPE_PRECONDITION, TRAIT_GROOT | TRAIT_WAITS | TRAIT_SKIPS, DECORATOR, S,
     PORTS(SCRIPT_PORT("if", "Tested before the child starts."),
           STATUS_PORT("else", "FAILURE", "The result when the test is false.")),
     "Starts its child only if a script is true. It does not test again while the child runs."},
    {"Delay", SHAPE_WAIT, TRAIT_GROOT | TRAIT_WAITS, DECORATOR, S,
     PORTS(INT_PORT("delay_msec", NULL, "Milliseconds of game time.")),
     "RUNNING until the time has passed, then runs its child."},
    {"Timeout", SHAPE_TIMEOUT, TRAIT_GROOT, DECORATOR, S,
     PORTS(INT_PORT("msec", NULL, "Milliseconds of game time; 0 for no limit.")),
     "Runs its child. On the first tick at which the time is up, it halts the child and gives FAILURE."},
    QUEUE_LOOP("LoopInt", LARCH_INT),
    QUEUE_LOOP("LoopBool", LARCH_BOOL),
    QUEUE_LOOP("LoopDouble", LARCH_FLOAT),
    QUEUE_LOOP("LoopString", LARCH_STRING),
    {"SkipUnlessUpdated", SHAPE_IF_UPDATED, TRAIT_GROOT | TRAIT_SKIPS, DECORATOR, K, ENTRY,
     "Starts its child if the key was written since this node last looked, else gives SKIPPED."},
    {"WaitValueUpdate", SHAPE_IF_UPDATED, TRAIT_GROOT | TRAIT_WAITS, DECORATOR, R, ENTRY,
     "Starts its child if the key was written since this node last looked, else gives RUNNING."},

    {"Cooldown", SHAPE_COOLDOWN, 0, DECORATOR, S, PORTS(INT_PORT("msec", NULL, "Milliseconds of game time.")),
     "FAILURE without ticking its child until that long after the child last succeeded."},
    {"Chance", SHAPE_CHANCE, 0, DECORATOR, S, PORTS(FLOAT_PORT("probability", NULL, "From 0 to 1.")),
     "Starts its child with that probability, else gives FAILURE. It does not roll again while the child runs."},
    {"Limit", SHAPE_LIMIT, 0, DECORATOR, S, PORTS(INT_PORT("uses", NULL, "How often the child may succeed in the unit's life.")),
     "Runs its child until that has succeeded so many times, and ever after gives FAILURE."},
    {"ForEach", SHAPE_FOR_EACH, TRAIT_WAITS, DECORATOR, S, PORTS(LIST_PORT, ITEM_PORTS("each")),
     "Runs its child for each item of a list, without yielding. FAILURE as soon as the child fails, else SUCCESS."},
    {"ForAny", SHAPE_FOR_EACH, TRAIT_WAITS, DECORATOR, F, PORTS(LIST_PORT, ITEM_PORTS("each")),
     "Runs its child for each item of a list, without yielding. SUCCESS as soon as the child succeeds, with the outputs "
     "at that item; else FAILURE."},
    {"Weight", SHAPE_MAP, 0, DECORATOR, S, PORTS(FLOAT_PORT("weight", NULL, "0 or more.")),
     "One option of a WeightedChoice.", UNCHANGED, "WeightedChoice"},
    {"Score", SHAPE_MAP, 0, DECORATOR, S, PORTS(SCRIPT_PORT("score", "A number; higher is better.")),
     "One option of a UtilitySelector.", UNCHANGED, "UtilitySelector"},
    {"OnEvent", SHAPE_MAP, TRAIT_TOP, DECORATOR, S, PORTS(TEXT_PORT("event", false, "`add`, `remove` or a game's event.")),
     "At the top of a tree in the main tree's file, makes that tree a handler of the event.", UNCHANGED},
    {"Answer", SHAPE_MAP, TRAIT_TOP, DECORATOR, S,
     PORTS(TEXT_PORT("question", false, "The kind of question."), TEXT_PORT("topic", true, "Without one, it is the kind's default.")),
     "At the top of a tree in the main tree's file, makes that tree answer the question.", UNCHANGED},

    {"SubTree", SHAPE_SUBTREE, TRAIT_GROOT | TRAIT_RELAYS, LEAF, S, NULL,
     "Runs another tree, with its own copy of that tree's state and local keys."},
    {"ChooseTree", SHAPE_CHOOSE_TREE, 0, LEAF, S,
     PORTS(ANY_PORT("tree", "A string or enum key that names the tree."),
           {"among", LARCH_STRING, LARCH_IN, NULL, "The trees that it may name: `Melee;Archer`.", .list = true}),
     "On every tick, runs the tree that a key names, with the caller's keys. Another that is running is halted first. A "
     "name that is not listed is a fault."},
    {"WaitUntil", SHAPE_WAIT_UNTIL, TRAIT_WAITS, LEAF, S, PORTS(SCRIPT_PORT("if", "The script.")),
     "RUNNING until a script is true, then SUCCESS."},
    {"WaitForEvent", SHAPE_WAIT_FOR_EVENT, TRAIT_WAITS, LEAF, S,
     PORTS(TEXT_PORT("event", false, "The event's name."),
           OPTIONAL_SCRIPT_PORT("then", "Runs when the event comes, and can read its payload."),
           BOOL_PORT("wake", "false", "Also tick the unit in the next step.")),
     "RUNNING until the event has come since it started, then SUCCESS.", .workspace = {"WaitForEvent", "event"}},
    {"Interrupt", SHAPE_INTERRUPT, 0, LEAF, S, PORTS(BOOL_PORT("wake", "true", "Also tick the unit in the next step.")),
     "In a handler, halts the main tree, so that its next tick starts afresh. Gives SUCCESS."},
    {"PickBest", SHAPE_PICK_BEST, 0, LEAF, S,
     PORTS(LIST_PORT, OPTIONAL_SCRIPT_PORT("filter", "Which items count; the item is `it`."),
           OPTIONAL_SCRIPT_PORT("scores", "Numbers with `;` between, compared in order; higher is better: `it.level; -it.cost`."),
           ITEM_PORTS("the best")),
     "Finds the best item of a list; the earliest wins a tie. FAILURE if no item counts."},
    {"AlwaysSuccess", SHAPE_CONSTANT, TRAIT_GROOT, LEAF, S, NULL, "Gives SUCCESS.",
     .classic = "Succeeder", .workspace = {"JustSuccess"}},
    {"AlwaysFailure", SHAPE_CONSTANT, TRAIT_GROOT, LEAF, F, NULL, "Gives FAILURE.",
     .classic = "Failer", .workspace = {"JustFailure"}},
    {"Script", SHAPE_SCRIPT, TRAIT_GROOT, LEAF, S, PORTS(SCRIPT_PORT("code", "The script.")),
     "Runs a script and gives SUCCESS."},
    {"ScriptCondition", SHAPE_SCRIPT_CONDITION, TRAIT_GROOT, LEAF, S, PORTS(SCRIPT_PORT("code", "The script.")),
     "SUCCESS if a script is true, else FAILURE."},
    {"Do", SHAPE_SCRIPT, 0, LEAF, S, PORTS(SCRIPT_PORT("code", "The script.")),
     "A Script whose text Groot2 does not check, for scripts that use Larch's extensions."},
    {"Test", SHAPE_SCRIPT_CONDITION, 0, LEAF, S, PORTS(SCRIPT_PORT("if", "The script.")),
     "A ScriptCondition whose text Groot2 does not check, for scripts that use Larch's extensions."},
    {"SetBlackboard", SHAPE_SET, TRAIT_GROOT, LEAF, S,
     PORTS(KEY_NAME_PORT("output_key", "The key to write, without braces."), ANY_PORT("value", "A literal or a `{key}`.")),
     "Writes a key and gives SUCCESS. FAILURE if the value is a key that is none."},
    {"UnsetBlackboard", SHAPE_UNSET, TRAIT_GROOT, LEAF, S, PORTS(KEY_NAME_PORT("key", "The key, without braces.")),
     "Makes a key of its own scope none, and gives SUCCESS. It does not follow a subtree's remappings."},
    {"Sleep", SHAPE_WAIT, TRAIT_GROOT | TRAIT_WAITS, LEAF, S, PORTS(INT_PORT("msec", NULL, "Milliseconds of game time.")),
     "RUNNING until the time has passed, then SUCCESS."},
    {"WasEntryUpdated", SHAPE_IF_UPDATED, TRAIT_GROOT, LEAF, F, ENTRY,
     "SUCCESS if the key was written since this node last looked, even with the same value."},

    /* Groot 1 */
    {"SequenceStar", SHAPE_RESUME, 0, COMPOSITE, S, NULL,
     "A Sequence that starts again at the child that failed. A halt rewinds it."},
    WHILE_EQUAL("BlackboardCheckInt", LARCH_INT),
    WHILE_EQUAL("BlackboardCheckDouble", LARCH_FLOAT),
    WHILE_EQUAL("BlackboardCheckString", LARCH_STRING),
    WHILE_EQUAL("BlackboardCheckBool", LARCH_BOOL),

    /* Classic Behavior3 */
    {"ClassicSequence", SHAPE_REACTIVE, TRAIT_HALTS_LAST, COMPOSITE, S, NULL,
     "A ReactiveSequence whose abandoned child is halted after the whole tick.", .classic = "Sequence"},
    {"ClassicPriority", SHAPE_REACTIVE, TRAIT_HALTS_LAST, COMPOSITE, F, NULL,
     "A ReactiveFallback whose abandoned child is halted after the whole tick.", .classic = "Priority"},
    {"ClassicLimiter", SHAPE_LIMIT, TRAIT_ANY_END, DECORATOR, S,
     PORTS(INT_PORT("maxLoop", NULL, "How often the child may finish in the unit's life; 1 or more.")),
     "Runs its child until that has finished so many times, and ever after gives FAILURE.", .classic = "Limiter"},
    {"ClassicMaxTime", SHAPE_MAX_TIME, TRAIT_HALTS_LAST | TRAIT_STRICT, DECORATOR, S,
     PORTS(FLOAT_PORT("maxTime", NULL, "Milliseconds of game time; more than 0.")),
     "Ticks its child, and then gives FAILURE if more than that time has passed, else the child's result.",
     .classic = "MaxTime"},
    {"ClassicRepeater", SHAPE_REPEATER, TRAIT_WAITS | TRAIT_ANY_END, DECORATOR, S, MAX_LOOP,
     "Runs its child again within the tick each time that it finishes, and gives its last result.", .classic = "Repeater"},
    {"ClassicRepeatUntilFailure", SHAPE_REPEATER, TRAIT_WAITS, DECORATOR, S, MAX_LOOP,
     "Runs its child again within the tick each time that it succeeds, and gives its last result.",
     .classic = "RepeatUntilFailure"},
    {"ClassicRepeatUntilSuccess", SHAPE_REPEATER, TRAIT_WAITS, DECORATOR, F, MAX_LOOP,
     "Runs its child again within the tick each time that it fails, and gives its last result.",
     .classic = "RepeatUntilSuccess"},
    {"ClassicWait", SHAPE_WAIT, TRAIT_WAITS | TRAIT_STRICT, LEAF, S,
     PORTS(FLOAT_PORT("milliseconds", "0", "Milliseconds of game time.")),
     "RUNNING until more than that time has passed, then SUCCESS.", .classic = "Wait"},
    {"ClassicRunner", SHAPE_CONSTANT, TRAIT_WAITS, LEAF, R, NULL, "Gives RUNNING.", .classic = "Runner"},
    {"ClassicError", SHAPE_ABORT, TRAIT_ABORTS, LEAF, F, NULL,
     "A fault that halts all that is running and fails the tick.", .classic = "Error"},

    /* Behavior3 workspaces */
    {"B3Parallel", SHAPE_RACE, TRAIT_ANY_END, COMPOSITE, S, NULL,
     "Ticks each unfinished child until none is running, then gives SUCCESS.", .workspace = {"Parallel"}},
    {"B3Race", SHAPE_RACE, 0, COMPOSITE, F, NULL,
     "Ticks each unfinished child. The first SUCCESS halts the others and is its result; FAILURE when all have failed.",
     .workspace = {"Race"}},
    {"B3Switch", SHAPE_CASES, TRAIT_RELAYS, COMPOSITE, F, NULL,
     "Runs each case's test in turn, and after a SUCCESS gives the result of that case's branch. FAILURE if none succeeds.",
     .workspace = {"Switch"}},
    {"B3Case", SHAPE_CASE, TRAIT_RELAYS, 2, 2, S, NULL, "One case of a B3Switch: a test, and a branch.", .parent = "B3Switch",
     .workspace = {"Case"}},
    {"B3Watchdog", SHAPE_WATCHDOG, TRAIT_RELAYS, 3, 3, S, NULL,
     "Ticks its first child on every tick. After a SUCCESS it runs the second. After a FAILURE it halts the second, ticks "
     "the third once and gives FAILURE.", .workspace = {"Watchdog"}},
    {"B3AlwaysRunning", SHAPE_ALWAYS_RUNNING, TRAIT_WAITS, DECORATOR, S, NULL,
     "Ticks its child and gives RUNNING. A child that was running and finishes starts again in the same tick.",
     .workspace = {"AlwaysRunning"}},
    {"B3Once", SHAPE_ONCE, 0, DECORATOR, S, NULL,
     "Runs its child to the end once in the unit's life and gives SUCCESS, and ever after FAILURE.", .workspace = {"Once"}},
    {"B3Repeat", SHAPE_REPEATER, TRAIT_WAITS | TRAIT_RELAYS, DECORATOR, S,
     PORTS(OPTIONAL_PORT("count", LARCH_INT, "How many times the child must succeed; without one there is no limit.")),
     "Runs its child again within the tick each time that it succeeds. FAILURE as soon as it fails.",
     .workspace = {"Repeat", "count", "count"}},
    {"B3RetryUntilSuccess", SHAPE_PACED_RETRY, TRAIT_WAITS | TRAIT_RELAYS, DECORATOR, S, TRIES,
     "SUCCESS as soon as its child succeeds; FAILURE when the tries are used up. It yields after a try that fails at once.",
     .workspace = {"RetryUntilSuccess", "count", "count"}},
    {"B3RetryUntilFailure", SHAPE_PACED_RETRY, TRAIT_WAITS | TRAIT_RELAYS, DECORATOR, F, TRIES,
     "SUCCESS as soon as its child fails; FAILURE when the tries are used up. It yields after a try that succeeds at once.",
     .workspace = {"RetryUntilFailure", "count", "count"}},
    {"B3Timeout", SHAPE_TIME_LIMIT, TRAIT_SECONDS | TRAIT_RELAYS, DECORATOR, S, PORTS(SECONDS_PORT("time")),
     "Runs its child. On the first later tick at which the time is up, it halts the child and gives FAILURE.",
     .workspace = {"Timeout", "time", "time"}},
    {"B3Delay", SHAPE_LATER, TRAIT_SECONDS, DECORATOR, S,
     PORTS(SECONDS_PORT("delay"), KEY_NAMES_PORT("cacheVars", "Keys that have their present values again for the child: `a;b`.")),
     "Gives SUCCESS and sets a timer. Just before the first tick at which that is due, the child is ticked once, and "
     "halted if it runs on.", .workspace = {"Delay", "delay cacheVars", "delay"}},
    {"B3Listen", SHAPE_LISTEN, 0, DECORATOR, S,
     PORTS(TEXT_PORT("event", false, "A game's event, or one of the tree's own such as `treeAfterTicked`."),
           KEY_NAMES_PORT("payload", "Keys that get the event's fields, in order: `a;b`.")),
     "Gives SUCCESS and adds a listener. Each time that the event comes, the child is ticked once for each listener, and "
     "halted if it runs on.", .workspace = {"Listen", "event", "-", "- payload"}},
    {"B3Assert", SHAPE_ABORT, TRAIT_ABORTS, DECORATOR, S, PORTS(TEXT_PORT("message", true, "What the fault says.")),
     "Runs its child. A FAILURE is a fault that halts all that is running and fails the tick.", .workspace = {"Assert", "message"}},
    {"B3ForEach", SHAPE_FOR_EACH, TRAIT_WAITS | TRAIT_RELAYS | TRAIT_UNSETS, DECORATOR, S, PORTS(LIST_PORT, ITEM_PORTS("each")),
     "A ForEach that leaves its outputs none.", .workspace = {"ForEach", NULL, "list", "item index"}},
    {"B3Filter", SHAPE_FOR_EACH, TRAIT_WAITS | TRAIT_UNSETS | TRAIT_ANY_END, DECORATOR, S,
     PORTS(LIST_PORT, OUT_PORT("result", LARCH_NONE, "Gets the items that were kept."), ITEM_PORTS("each")),
     "Runs its child for each item of a list, and keeps the items for which it succeeds. FAILURE if there are none.",
     .workspace = {"Filter", NULL, "list", "item result"}},
    {"B3Wait", SHAPE_WAIT, TRAIT_WAITS | TRAIT_SECONDS | TRAIT_YIELDS, LEAF, S,
     PORTS(SECONDS_PORT("time"), FLOAT_PORT("random", "0", "Up to half of this is added or taken away at random.")),
     "RUNNING on its first tick and until the time has passed, then SUCCESS.", .workspace = {"Wait", "time random", "time"}},
    {"B3WaitForCount", SHAPE_WAIT_TICKS, TRAIT_WAITS, LEAF, S, PORTS(INT_PORT("tick", NULL, "How many ticks; at least one.")),
     "RUNNING, and SUCCESS that many ticks later.", .workspace = {"WaitForCount", "tick"}},
    {"B3Check", SHAPE_SCRIPT_CONDITION, TRAIT_ABORTS, LEAF, S, PORTS(FORMULA_PORT(false)),
     "SUCCESS if an expression is true or not 0, else FAILURE.", .script = "value", .workspace = {"Check", "value"}},
    {"B3Cmp", SHAPE_SCRIPT_CONDITION, TRAIT_ABORTS, LEAF, S,
     PORTS(FORMULA_PORT(true), OPTIONAL_PORT("key", LARCH_NONE, "A key to compare in place of the expression."),
           BOUND_PORT("gt", "above"), BOUND_PORT("ge", "at least"), BOUND_PORT("eq", "equal to"), BOUND_PORT("lt", "below"),
           BOUND_PORT("le", "at most")),
     "Compares a value with the first bound that is given.",
     .script = "given(gt, given(key, key, value) > gt, given(ge, given(key, key, value) >= ge, given(eq, given(key, key, value) == eq, "
               "given(lt, given(key, key, value) < lt, given(le, given(key, key, value) <= le, false)))))",
     .workspace = {"Cmp", "value gt ge eq lt le", "key"}},
    {"B3IsNull", SHAPE_SCRIPT_CONDITION, 0, LEAF, S, PORTS(ANY_PORT("key", "The key.")), "SUCCESS if a key is none.",
     .script = "key == none", .workspace = {"IsNull", NULL, "key"}},
    {"B3NotNull", SHAPE_SCRIPT_CONDITION, 0, LEAF, S, PORTS(ANY_PORT("key", "The key.")), "SUCCESS unless a key is none.",
     .script = "key != none", .workspace = {"NotNull", NULL, "key"}},
    {"B3Let", SHAPE_SCRIPT, TRAIT_UNSETS, LEAF, S,
     PORTS(OPTIONAL_PORT("value", LARCH_NONE, "A literal or a `{key}`; without one the result is none."), RESULT_PORT),
     "Copies a value and gives SUCCESS.", .script = "result := value", .workspace = {"Let", "value", "value", "result"}},
    {"B3Clear", SHAPE_SCRIPT, 0, LEAF, S, PORTS(OUT_PORT("key", LARCH_NONE, "The key.")), "Makes a key none and gives SUCCESS.",
     .script = "key := none", .workspace = {"Clear", NULL, NULL, "key"}},
    {"B3Calculate", SHAPE_SCRIPT, TRAIT_ABORTS, LEAF, S, PORTS(FORMULA_PORT(false), RESULT_PORT),
     "Writes an expression's value and gives SUCCESS.", .script = "result := value",
     .workspace = {"Calculate", "value", NULL, "result"}},
    {"B3Now", SHAPE_SCRIPT, 0, LEAF, S, PORTS(RESULT_PORT), "Writes the game time in seconds and gives SUCCESS.",
     .script = "result := now() / 1000", .workspace = {"Now", NULL, NULL, "result"}},
    {"B3Math", SHAPE_MATH, TRAIT_UNSETS, LEAF, S,
     PORTS(TEXT_PORT("op", false, "abs, ceil, floor, round, sign, sin, cos, tan, sqrt, log; pow, atan2, randInt, randFloat; min, "
                                  "max, sum, average, product; or random."),
           OPTIONAL_PORT("value1", LARCH_FLOAT, "Replaces the first operand."),
           OPTIONAL_PORT("value2", LARCH_FLOAT, "Replaces the second operand."),
           KEY_NAMES_PORT("operands", "Keys: `a;b`. Those that are none do not count."), RESULT_PORT),
     "Works out a function. FAILURE with the wrong number of operands.",
     .workspace = {"Math", "op value1 value2", "operands", "result"}},
    {"B3Random", SHAPE_SCRIPT, 0, LEAF, S,
     PORTS(FLOAT_PORT("min", NULL, "The lowest value."), FLOAT_PORT("max", NULL, "The result stays below this."),
           BOOL_PORT("floor", "false", "Round down."), RESULT_PORT),
     "Writes a random number and gives SUCCESS.",
     .script = "result := floor ? floor(min + random() * (max - min)) : min + random() * (max - min)",
     .workspace = {"Random", "min max floor", "min max", "result"}},
    {"B3Log", SHAPE_CONSTANT, 0, LEAF, S,
     PORTS(TEXT_PORT("message", true, "The text."), TEXT_PORT("level", true, "info, debug, warn or error."),
           OPTIONAL_PORT("value", LARCH_NONE, "A key to show with it.")),
     "Gives SUCCESS. Larch never prints; a game that wants the messages defines a leaf of this name.",
     .workspace = {"Log", "message level", "value"}},
    {"B3Includes", SHAPE_SCRIPT_CONDITION, 0, LEAF, S, PORTS(LIST_PORT, ANY_PORT("item", "What to look for.")),
     "SUCCESS if a list has the item.", .script = "list != none && item != none && contains(list, item)",
     .workspace = {"Includes", NULL, "list item"}},
    {"B3Push", SHAPE_SCRIPT, 0, LEAF, S,
     PORTS({"list", LARCH_NONE, LARCH_INOUT, NULL, "A list key."}, ANY_PORT("item", "What to add.")),
     "Adds an item to the end of a list and gives SUCCESS.", .script = "push(list, item)",
     .workspace = {"Push", NULL, "list item"}},
    {"B3Index", SHAPE_INDEX, TRAIT_UNSETS, LEAF, S,
     PORTS(LIST_PORT, INT_PORT("index", NULL, "From 0."), OUT_PORT("item", LARCH_NONE, "Gets the item.")),
     "Writes an item of a list. FAILURE if there is none at that index.", .workspace = {"Index", "index", "list index", "item"}},
    {"B3RandomIndex", SHAPE_INDEX, TRAIT_UNSETS, LEAF, S, PORTS(LIST_PORT, ITEM_PORTS("a random")),
     "Writes a random item of a list. FAILURE if it is empty.", .workspace = {"RandomIndex", NULL, "list", "item index"}},
    {"B3Concat", SHAPE_CONCAT, 0, LEAF, S,
     PORTS(ANY_PORT("first", "A list key."), ANY_PORT("second", "Another."), RESULT_PORT),
     "Writes the items of two lists as one, and gives SUCCESS.", .workspace = {"Concat", NULL, "first second", "result"}},
    {0},
};
/* clang-format on */

const builtin *larch_find_builtin(const char *name) {
    for (const builtin *row = larch_builtins; row->name; row++)
        if (*row->name == *name && strcmp(row->name, name) == 0) return row;
    return NULL;
}

const builtin *larch_empty_result(const builtin *row) {
    return larch_find_builtin(row->status == LARCH_FAILURE ? "AlwaysFailure" : "AlwaysSuccess");
}

const char *larch_native_name(const builtin *row, editor where) {
    switch (where) {
    case EDITOR_GROOT: return row->traits & TRAIT_GROOT ? row->name : NULL;
    case EDITOR_CLASSIC: return row->classic;
    case EDITOR_WORKSPACE: return row->workspace.name;
    default: return row->name;
    }
}

const builtin *larch_find_native(const char *name, editor where) {
    for (const builtin *row = larch_builtins; row->name; row++) {
        const char *native = larch_native_name(row, where);
        if (native && *native == *name && strcmp(native, name) == 0) return row;
    }
    return NULL;
}

#define GUEST_PREFIX "Larch"

const char *larch_guest_name(const builtin *row, editor where) {
    bool taken = where >= EDITOR_CLASSIC && larch_find_native(row->name, where);
    return taken ? larch_work_format(GUEST_PREFIX "%s", row->name) : row->name;
}

const builtin *larch_find_guest(const char *name, editor where) {
    size_t prefix = strncmp(name, GUEST_PREFIX, strlen(GUEST_PREFIX)) == 0 ? strlen(GUEST_PREFIX) : 0;
    const builtin *row = larch_find_builtin(name + prefix);
    return row && strcmp(larch_guest_name(row, where), name) == 0 ? row : NULL;
}
