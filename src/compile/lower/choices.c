/* The composites that pick one child: by chance, by score or by name. */
#include "compile/lower/nodes.h"

/* Goes to the label of the child whose index + 1 is `pick`, or for 0 to `none`. */
static void dispatch_pick(compiler *c, value pick, label none, const label *starts, uint32_t count) {
    label *targets = WORK_ARRAY(label, count + 1);
    *targets = none;
    memcpy(targets + 1, starts, count * sizeof *starts);
    larch_dispatch(c, pick, targets, 0, count + 1);
}

/* An option's port is read by its parent, and what goes wrong there is at the option's line. */
static bool has_port(const instance *option) {
    return option->ports[0].form != PORT_BROKEN;
}

/* As "score of Flee". */
static void show_for_option(compiler *c, const char *what, const instance *options, uint32_t index, value shown) {
    if (!c->traced) return;
    const tree_node *named = options[index].node->source;
    if (!named->label && options[index].child_count) named = options[index].children->node->source;
    const char *name = named->label ? named->label : named->callee ? named->callee : named->type;
    if (shown.known && shown.type) shown = (value){.type = shown.type, .operand = larch_operand_of(c, shown)};
    larch_show(c, larch_work_format("%s of %s", what, name), shown);
}

/* ---- By chance ---- */

/* Sums are doubles, and the roll has 24 bits, so it is always below the total. */
static void roll(compiler *c, const instance *node, value pick, label picked) {
    value *sums = WORK_ARRAY(value, node->child_count), total = known_number(0);
    for (uint32_t i = 0; i < node->child_count; i++) {
        value weight = has_port(&node->children[i]) ? larch_read_port(c, &node->children[i], 0) : (value){0};
        weight = larch_require_within(c, weight, 0, FLT_MAX, "impossible-weight",
                                      "a weight must be a finite number that is not negative");
        show_for_option(c, "weight", node->children, i, weight);
        sums[i] = total = larch_binary(c, total, OPERATOR_ADD, larch_convert(c, weight, &larch_double_type, ""));
    }
    total = larch_require_within(c, placed(total, node->node->source->at), DBL_MIN, INFINITY, "impossible-weight",
                                 "the weights are all zero");
    value rolled =
        larch_binary(c, larch_convert(c, larch_random_value(c), &larch_double_type, ""), OPERATOR_MULTIPLY, total);
    larch_show(c, "roll", rolled);
    for (uint32_t i = 0; i < node->child_count; i++) {
        label later = larch_new_label(c);
        if (i + 1 < node->child_count) larch_branch_compare(c, rolled, OPERATOR_LESS, sums[i], NEXT, later);
        larch_assign(c, pick, known_number(i + 1));
        larch_jump(c, picked);
        larch_place_label(c, later);
    }
}

void larch_lower_weighted(compiler *c, const instance *node, spot self, exits out) {
    value pick = larch_state_field(c, "pick", PLAIN(INT), COLUMN_CHILD);
    label *starts = larch_new_labels(c, node->child_count), unpicked = larch_new_label(c), picked = larch_new_label(c);
    label kept = larch_new_label(c);
    larch_branch_on(c, pick, NEXT, unpicked);
    larch_if_at(c, self, self, kept, NEXT);
    larch_branch_on(c, larch_read_port(c, node, 0), NEXT, unpicked);
    larch_place_label(c, kept);
    larch_remark(c, "it kept its earlier pick");
    larch_jump(c, picked);
    larch_place_label(c, unpicked);
    roll(c, node, pick, picked);
    larch_place_label(c, picked);
    dispatch_pick(c, pick, *starts, starts, node->child_count);
    for (uint32_t i = 0; i < node->child_count; i++) {
        larch_place_label(c, starts[i]);
        larch_lower(c, &node->children[i], self, out);
    }
}

/* ---- By score. A child that has failed in this tick has the score NaN, which beats nothing. ---- */

typedef struct contest {
    uint32_t scores; /* a column of floats for each child */
    value holder;    /* the child that was last chosen and has not failed since: its index + 1 */
    value best;
} contest;

static value score_of(const contest *it, uint32_t child) {
    return (value){.type = PLAIN(FLOAT), .operand = it->scores + child * (uint32_t)sizeof(float) * LARCH_LANE_COUNT};
}

static value as_score(compiler *c, const expression *code, const larch_type_info *type) {
    return larch_convert(c, larch_as_number(c, larch_evaluate(c, code), "a score"), type, "a score");
}

static value require_number(compiler *c, value score, const expression *code) {
    return larch_require_within(c, placed(score, code->at), -INFINITY, INFINITY, "bad-score",
                                "the score is not a number");
}

value larch_score(compiler *c, const expression *code, const larch_type_info *type) {
    return require_number(c, as_score(c, code, type), code);
}

/* Returns whether there is a margin, with which the holder also wins a tie. */
static bool work_out_scores(compiler *c, const instance *node, const contest *it) {
    value margin = larch_require_within(c, larch_hold_port(c, node, 0), 0, FLT_MAX, "impossible-threshold",
                                        "'margin' cannot be negative");
    for (uint32_t i = 0; i < node->child_count; i++) {
        if (!has_port(&node->children[i])) continue;
        const expression *code = node->children[i].ports[0].code;
        larch_release_temporaries(c);
        value score = as_score(c, code, PLAIN(FLOAT));
        larch_assign_result(c, score_of(it, i), score);
        require_number(c, score.known || !score.type ? score : score_of(it, i), code);
    }
    bool has_margin = !margin.known || margin.number != 0;
    if (has_margin && margin.type)
        larch_emit(c, (op){OP_FAVOUR, .a = it->scores, .b = it->holder.operand, .c = larch_operand_of(c, margin),
                           .d = node->child_count});
    for (uint32_t i = 0; i < node->child_count; i++) show_for_option(c, "score", node->children, i, score_of(it, i));
    return has_margin;
}

void larch_lower_utility(compiler *c, const instance *node, spot self, exits out) {
    uint32_t count = node->child_count;
    contest it = {larch_new_register(c, count * (uint32_t)sizeof(float)),
                  larch_state_field(c, "pick", PLAIN(INT), COLUMN_CHILD), larch_register(c, PLAIN(INT))};
    spot *spots = larch_child_spots(c, self, count);
    label *starts = larch_new_labels(c, count), top = larch_new_label(c), again = larch_new_label(c);
    label running = larch_new_label(c), *ended = larch_new_labels(c, 2);
    bool has_margin = work_out_scores(c, node, &it);
    larch_place_label(c, top);
    larch_emit(
        c, (op){OP_BEST, .size = has_margin, .a = it.best.operand, .b = it.scores, .c = it.holder.operand, .d = count});
    dispatch_pick(c, it.best, ended[LARCH_FAILURE], starts, count);
    for (uint32_t i = 0; i < count; i++) {
        label failed = larch_new_label(c);
        larch_place_label(c, starts[i]);
        larch_lower_preempting(c, node, spots, i, true, (exits){{failed, ended[LARCH_SUCCESS], running, failed}});
        larch_place_label(c, failed);
        larch_assign(c, score_of(&it, i), known_number(NAN));
        larch_jump(c, again);
    }
    larch_place_label(c, again);
    larch_emit(c, (op){OP_LOOP, .next = top});
    larch_place_label(c, running);
    larch_assign(c, it.holder, it.best);
    larch_jump(c, out.to[LARCH_RUNNING]);
    for (int status = LARCH_FAILURE; status <= LARCH_SUCCESS; status++) {
        larch_place_label(c, ended[status]);
        larch_assign(c, it.holder, it.best);
        larch_abandon(c, self);
        larch_jump(c, out.to[status]);
    }
}

/* ---- By name ---- */

void larch_lower_choose_tree(compiler *c, const instance *node, spot self, exits out) {
    label *starts = larch_new_labels(c, node->child_count);
    value name = larch_require(c, larch_shown_port(c, node, 0));
    if (name.type && name.type->type != LARCH_STRING && name.type->type != LARCH_ENUM)
        name = larch_type_error(c, name.at, "the port 'tree' expects a string or an enum, but is given %s",
                                larch_describe_value(name));
    for (uint32_t i = 0; i < node->child_count; i++) {
        value choice = {.type = PLAIN(STRING),
                        .known = true,
                        .text = node->children[i].node->source->callee,
                        .at = node->ports[1].at};
        larch_branch_compare(c, name, OPERATOR_EQUAL, choice, starts[i], NEXT);
    }
    larch_emit_fault(c, node->ports[0].at, "unknown-tree",
                     larch_work_format("the key names none of the trees %s", larch_excerpt(node->ports[1].text)));
    larch_lower_exclusive(c, node, self, starts, out);
}
