/* What the checker calls impossible never happens, on random brains with random inputs. */
#include "sandbox.h"

#include <larch/tools.h>

enum { SEEDS = 400, UNITS = 40, FRAMES = 25, MOST_CLAIMS = 256, ENTERED = 1 << 4 };

/* That the node on this line does none of these things. */
typedef struct claim {
    uint32_t line, column; /* of the node; a column of 0 stands for the Test whose script is on that line */
    uint32_t never;        /* ENTERED, and `1 << status` */
} claim;

static struct {
    const char *text;
    const larch_world *world;
    const larch_program *program;
    claim claims[MOST_CLAIMS];
    uint32_t count, seed;
} trial;

/* Whether the line is a Test with no hooks, whose result is then its script's. */
static bool is_plain_test(uint32_t line) {
    const char *start = trial.text;
    while (--line) start = strchr(start, '\n') + 1;
    const char *hook = strstr(start, " _");
    return strncmp(start, "<Test ", 6) == 0 && (!hook || hook > strchr(start, '\n'));
}

static void note_claim(const larch_diagnostic *warning) {
    claim made = {warning->line, warning->column};
    if (strcmp(warning->code, "unreachable") == 0) made.never = ENTERED;
    if (strcmp(warning->code, "self-defeating-limit") == 0) made.never = 1 << LARCH_SUCCESS;
    if (strcmp(warning->code, "endless-loop") == 0) made.never = 1 << LARCH_SUCCESS | 1 << LARCH_FAILURE;
    if (strcmp(warning->code, "shadowed-branch") == 0 && is_plain_test(warning->line))
        made = (claim){warning->line, 0, 1 << LARCH_SUCCESS};
    if (made.never && trial.count < MOST_CLAIMS) trial.claims[trial.count++] = made;
}

static void witness(larch_unit unit, uint32_t index, uint32_t happened) {
    if (larch_unit_program(trial.world, unit) != trial.program) return;
    larch_node_info node = larch_describe_node(trial.program, index);
    for (const claim *made = trial.claims; made < trial.claims + trial.count; made++)
        if (made->line == node.line && (!made->column || made->column == node.column) && (made->never & happened))
            ck_abort_msg("seed %u: the %s of line %u did what it was said never to do", trial.seed, node.type,
                         node.line);
    if (happened != ENTERED && !(node.outcomes & happened))
        ck_abort_msg("seed %u: the %s of line %u gave a result that it does not list", trial.seed, node.type,
                     node.line);
}

static void entered(void *context, larch_unit unit, uint32_t node) {
    ++*(uint64_t *)context;
    witness(unit, node, ENTERED);
}

static void left(void *context, larch_unit unit, uint32_t node, larch_status result) {
    (void)context;
    witness(unit, node, 1U << result);
}

static void gather_claims(sandbox *game, uint32_t seed) {
    trial.text = random_brain(seed, 0);
    trial.program = game->programs[0];
    trial.seed = seed;
    trial.count = 0;
    game->warned = note_claim;
    larch_check_def def = {"first.xml", {trial.text, strlen(trial.text)}, .analyse = true};
    ck_assert_msg(larch_check_file(game->library, &def), "%s", game->error);
    game->warned = NULL;
}

START_TEST(no_claim_is_refuted_and_observing_changes_nothing) {
    uint64_t entries = 0, claims = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        sandbox *watched = open_sandbox(seed, (sandbox_def){LARCH_ORDERED});
        trial.world = watched->world;
        larch_observer *observer = larch_observer_create(
            watched->world, &(larch_observer_def){larch_every_unit, entered, left, .context = &entries});
        sandbox *plain = open_sandbox(seed, (sandbox_def){LARCH_ORDERED});
        gather_claims(watched, seed);
        claims += trial.count;
        populate(watched, UNITS);
        populate(plain, UNITS);
        for (int frame = 0; frame < FRAMES; frame++) {
            play_frame(watched);
            play_frame(plain);
        }
        assert_same_games(watched, plain, seed);
        larch_observer_destroy(observer);
        close_sandbox(watched);
        close_sandbox(plain);
    }
    ck_assert_uint_gt(claims, SEEDS / 2);
    ck_assert_uint_gt(entries, (uint64_t)SEEDS * UNITS * FRAMES);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, no_claim_is_refuted_and_observing_changes_nothing);
}
