#include "random_brain.h"

#include "support/rig.h"

#include <stdarg.h>
#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static char text[1 << 20];
static size_t used;

uint32_t scramble(uint32_t a, uint32_t b) {
    uint64_t x = ((uint64_t)a << 32 | b) * 0x9e3779b97f4a7c15U + 1;
    x = (x ^ x >> 31) * 0xbf58476d1ce4e5b9U;
    return (uint32_t)((x ^ x >> 29) >> 16);
}

__attribute__((format(printf, 1, 2))) static void put(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): a false alarm for a file that two targets compile */
    used += (size_t)vsnprintf(text + used, sizeof text - used, format, arguments);
    va_end(arguments);
    if (used >= sizeof text) ck_abort_msg("the brain is too long");
}

/* A node follows from its seed alone, so an edit changes only the branches that it picks. */
typedef struct dice {
    uint32_t seed, rolls;
} dice;

static uint32_t roll(dice *d, size_t sides) {
    return scramble(d->seed, d->rolls++) % (uint32_t)sides;
}

#define PICK(d, array) (array)[roll(d, COUNT(array))]

/* `u` is mostly none, so that faults are part of the test. */
static const char *const tests[] = {"a",
                                    "!b",
                                    "a || b",
                                    "x < 0.5",
                                    "x * 2 + y > n",
                                    "n == 2",
                                    "n % 2 == 0 && a",
                                    "0.2 < x <= y",
                                    "mood == 'calm'",
                                    "u > 0",
                                    "u != none && u < 2",
                                    "(a ? x : y) > 0.4",
                                    "random() < 0.6",
                                    "active(t)",
                                    "count(l) > 1",
                                    "contains(l, n)",
                                    "weigh(x) > 0.5",
                                    "length(v) < x + 1",
                                    "a && weigh(x + y) < y * 3",
                                    "b == a",
                                    "(n & 1) == 1",
                                    "group.alert != none && group.alert"};
static const char *const scripts[] = {"a := !a",
                                      "b := x < y",
                                      "n := (n + 1) % 4",
                                      "x := x / 2 + 0.1",
                                      "y := a ? x : n",
                                      "mood := b ? 'calm' : 'wild'",
                                      "t := after(100 * n)",
                                      "push(l, n)",
                                      "clear(l)",
                                      "u := n",
                                      "u := none",
                                      "v := v + vec(x, 1) / 4; v.x = y",
                                      "total += 1",
                                      "n := x",
                                      "mine := n; mine += 1"};
static const char *const hooks[] = {"_failureIf", "_successIf", "_skipIf", "_while",
                                    "_onSuccess", "_onFailure", "_post",   "_onHalted"};

typedef struct node_form {
    const char *type, *ports;
    unsigned fewest, most;
    const char *option; /* that each child is wrapped in */
} node_form;

static const node_form leaves[] = {{"Act", ""},
                                   {"Act", "amount=\"{x}\""},
                                   {"Act", "amount=\"{=x * n + 1}\" result=\"{y}\""},
                                   {"Act", "amount=\"{u}\""},
                                   {"Toil", ""},
                                   {"Toil", ""},
                                   {"Toil", ""},
                                   {"Toil", ""},
                                   {"Act", ""},
                                   {"Picky", ""},
                                   {"Picky", "amount=\"{=y + 1}\""},
                                   {"Look", ""},
                                   {"Look", "result=\"{x}\""},
                                   {"AlwaysSuccess", ""},
                                   {"AlwaysFailure", ""},
                                   {"Sleep", "msec=\"40\""},
                                   {"SetBlackboard", "output_key=\"n\" value=\"1\""},
                                   {"UnsetBlackboard", "key=\"u\""},
                                   {"WasEntryUpdated", "entry=\"a\""},
                                   {"WaitUntil", "if=\"x &gt; 0.7\""},
                                   {"PickBest", "list=\"{l}\" filter=\"it != n\" scores=\"it % 2; -it\" item=\"{n}\""}};

static const node_form branches[] = {{"Sequence", "", 1, 4},
                                     {"Fallback", "", 1, 4},
                                     {"AsyncSequence", "", 1, 3},
                                     {"AsyncFallback", "", 1, 3},
                                     {"SequenceWithMemory", "", 1, 3},
                                     {"ReactiveSequence", "", 1, 4},
                                     {"ReactiveFallback", "", 2, 4},
                                     {"PriorityChain", "", 2, 4},
                                     {"PriorityChain", "", 2, 4},
                                     {"Parallel", "", 1, 3},
                                     {"Parallel", "success_count=\"{n}\" failure_count=\"2\"", 2, 4},
                                     {"ParallelAll", "", 1, 3},
                                     {"IfThenElse", "", 2, 3},
                                     {"WhileDoElse", "", 2, 3},
                                     {"TryCatch", "", 2, 3},
                                     {"TryCatch", "catch_on_halt=\"{a}\"", 2, 3},
                                     {"Switch2", "variable=\"{n}\" case_1=\"1\" case_2=\"2\"", 3, 3},
                                     {"WeightedChoice", "keep=\"{b}\"", 1, 3, "Weight weight=\"{=n + a}\""},
                                     {"UtilitySelector", "margin=\"0.1\"", 1, 3, "Score score=\"random() + x\""},
                                     {"Service", "msec=\"50\"", 2, 2},
                                     {"Shuffle", "", 1, 3},
                                     {"Inverter", "", 1, 1},
                                     {"ForceSuccess", "", 1, 1},
                                     {"KeepRunningUntilFailure", "", 1, 1},
                                     {"Repeat", "num_cycles=\"{n}\"", 1, 1},
                                     {"RetryUntilSuccessful", "num_attempts=\"3\"", 1, 1},
                                     {"RepeatWithinTick", "num_cycles=\"-1\"", 1, 1},
                                     {"RetryWithinTick", "num_attempts=\"2\"", 1, 1},
                                     {"RunOnce", "then_skip=\"{a}\"", 1, 1},
                                     {"Precondition", "if=\"b\" else=\"RUNNING\"", 1, 1},
                                     {"Delay", "delay_msec=\"30\"", 1, 1},
                                     {"Timeout", "msec=\"60\"", 1, 1},
                                     {"LoopInt", "queue=\"1;2;3\" value=\"{n}\"", 1, 1},
                                     {"LoopInt", "queue=\"{l}\"", 1, 1},
                                     {"SkipUnlessUpdated", "entry=\"a\"", 1, 1},
                                     {"Cooldown", "msec=\"70\"", 1, 1},
                                     {"Chance", "probability=\"0.7\"", 1, 1},
                                     {"Limit", "uses=\"3\"", 1, 1},
                                     {"ForEach", "list=\"{l}\" item=\"{n}\"", 1, 1}};

/* The nodes that come from the other editors. */
static const node_form guest_leaves[] = {{"ClassicWait", "milliseconds=\"30\""},
                                         {"ClassicRunner", ""},
                                         {"B3Wait", "time=\"0.03\" random=\"0.02\""},
                                         {"B3Check", "value=\"u &gt; 0 || n &lt;&lt; 1 == 2\""},
                                         {"B3Math", "op=\"pow\" operands=\"x;u\" result=\"{w}\""},
                                         {"B3RandomIndex", "list=\"{l}\" item=\"{picked}\""}};

static const node_form guest_branches[] = {{"SequenceStar", "", 1, 3},
                                           {"ClassicSequence", "", 1, 3},
                                           {"ClassicPriority", "", 2, 3},
                                           {"ClassicRepeater", "maxLoop=\"2\"", 1, 1},
                                           {"ClassicMaxTime", "maxTime=\"40\"", 1, 1},
                                           {"BlackboardCheckBool", "value_A=\"{a}\" value_B=\"true\"", 1, 1},
                                           {"B3Race", "", 1, 3},
                                           {"B3Watchdog", "", 3, 3},
                                           {"B3AlwaysRunning", "", 1, 1},
                                           {"B3RetryUntilSuccess", "count=\"{n}\"", 1, 1},
                                           {"B3Timeout", "time=\"0.05\"", 1, 1},
                                           {"B3Delay", "delay=\"0.04\" cacheVars=\"x;u\"", 1, 1},
                                           {"B3Listen", "event=\"poke\" payload=\"heard\"", 1, 1},
                                           {"B3Assert", "", 1, 1},
                                           {"B3Filter", "list=\"{l}\" item=\"{picked}\" result=\"{kept}\"", 1, 1}};

typedef struct setting {
    uint32_t edit;
    bool in_main; /* where subtrees may be called and events waited for */
} setting;

static bool is_edited(setting where, uint32_t seed) {
    return where.edit && scramble(seed, where.edit) % 12 == 0;
}

static void put_hooks(dice *d) {
    if (roll(d, 4)) return;
    for (size_t i = 0; i < COUNT(hooks); i++)
        if (!roll(d, i == 7 ? 2 : 5)) put(" %s=\"%s\"", hooks[i], i < 4 ? PICK(d, tests) : PICK(d, scripts));
}

static void put_leaf(dice *d, setting where) {
    uint32_t kind = roll(d, 16);
    const node_form *leaf = scramble(d->seed, 777) % 8 ? &PICK(d, leaves) : &PICK(d, guest_leaves);
    if (kind < 3)
        put("<Test if=\"%s\"", PICK(d, tests));
    else if (kind < 5)
        put("<Do code=\"%s\"", PICK(d, scripts));
    else if (kind == 5 && where.in_main)
        put("<SubTree ID=\"Sub%u\" _autoremap=\"true\" mine=\"1\"", roll(d, 2));
    else if (kind == 6 && where.in_main)
        put(roll(d, 2) ? "<WaitForEvent event=\"poke\" then=\"x := power\""
                       : "<ChooseTree tree=\"{=a ? 'Sub0' : 'Sub1'}\" among=\"Sub0;Sub1\"");
    else
        put("<%s %s", leaf->type, leaf->ports);
    put_hooks(d);
    put("/>\n");
}

static void put_node(uint32_t seed, unsigned depth, setting where) {
    dice d = {is_edited(where, seed) ? seed + where.edit : seed};
    if (!depth || !roll(&d, 8)) {
        put_leaf(&d, where);
        return;
    }
    const node_form *branch = scramble(d.seed, 777) % 5 ? &PICK(&d, branches) : &PICK(&d, guest_branches);
    put("<%s %s", branch->type, branch->ports);
    put_hooks(&d);
    put(">\n");
    unsigned count = branch->fewest + roll(&d, branch->most - branch->fewest + 1), first = 0;
    if (is_edited(where, ~seed) && count > branch->fewest) first = 1;
    if (is_edited(where, seed ^ 0x5555) && count < branch->most) count++;
    for (unsigned i = first; i < count; i++) {
        if (branch->option) put("<%s>", branch->option);
        put_node(scramble(d.seed, 1000 + i), depth - 1, where);
        if (branch->option) put("</%.*s>", (int)strcspn(branch->option, " "), branch->option);
    }
    put("</%s>\n", branch->type);
}

static void put_handler(const char *name, const char *top, const char *first, uint32_t seed, uint32_t edit) {
    put("<BehaviorTree ID=\"%s\"><%s><Sequence>%s", name, top, first);
    put_node(seed, 1, (setting){edit, false});
    put("</Sequence></%.*s></BehaviorTree>\n", (int)strcspn(top, " "), top);
}

const char *random_brain(uint32_t seed, uint32_t edit) {
    used = 0;
    put("<root BTCPP_format=\"4\" main_tree_to_execute=\"Main\"><BehaviorTree ID=\"Main\">\n");
    put_node(scramble(seed, 0), 4, (setting){edit, true});
    for (uint32_t i = 0; i < 2; i++) {
        put("</BehaviorTree><BehaviorTree ID=\"Sub%u\">\n", i);
        put_node(scramble(seed, 1 + i), 2, (setting){edit, false});
    }
    put("</BehaviorTree>\n");
    put_handler("Added", "OnEvent event=\"add\"", edit ? "<Born name=\"again\"/>" : "<Born/>", scramble(seed, 3), edit);
    put_handler("Removed", "OnEvent event=\"remove\"", "<Gone/>", scramble(seed, 4), edit);
    put_handler("Poked", "OnEvent event=\"poke\"", "<Interrupt _skipIf=\"power &lt; 0.7\" wake=\"{a}\"/>",
                scramble(seed, 5), edit);
    put_handler("Asked", "Answer question=\"rate\"", "<Do code=\"rating := x + n\"/>", scramble(seed, 6), edit);
    put("</root>\n");
    return text;
}

bool define_random_brain_keys(larch_library *library) {
    static const larch_key_def keys[] = {{"a", LARCH_BOOL, .default_value = "true"},
                                         {"b", LARCH_BOOL, .default_value = "false"},
                                         {"n", LARCH_INT, .default_value = "1"},
                                         {"total", LARCH_INT, .default_value = "0"},
                                         {"x", LARCH_FLOAT, .default_value = "0.25"},
                                         {"y", LARCH_FLOAT, .default_value = "0.5"},
                                         {"mood", LARCH_STRING, .default_value = "calm"},
                                         {"v", LARCH_VECTOR, .default_value = "0;0"},
                                         {"t", LARCH_TIMER},
                                         {"l", LARCH_INT, .default_value = "2;3", .list = true, .capacity = 4},
                                         {"u", LARCH_FLOAT},
                                         {"alert", LARCH_BOOL, .default_value = "true"}};
    bool defined = true;
    for (size_t i = 0; i < COUNT(keys); i++) defined &= larch_define_key(library, &keys[i]);
    return defined;
}
