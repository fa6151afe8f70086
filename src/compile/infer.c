/* Types the variables that nobody declared, and notes which are written, watched or made none.
 *
 * Each use of a variable offers it a type, and the strongest offer wins. Uses that disagree with the winner are found
 * later, by the lowering, where they can be reported at their own line. */
#include "compile/functions.h"
#include "compile/guess.h"
#include "compile/literal.h"

typedef enum strength {
    BY_PORT,         /* a port or parameter of that type */
    BY_VALUE,        /* it is given a string, a fraction, a vector... */
    BY_WHOLE_USE,    /* an int port, an index, a bit operator: a float would do, but an int is exact */
    BY_NUMBER_VALUE, /* it is given a whole number */
    BY_BOOL_VALUE,   /* after numbers, since `x := true; x += 1` needs one */
    BY_TEXT_CASE,    /* a Switch case that is no number */
    BY_NUMBER_USE,
    BY_CONDITION_USE,
    BY_TEXT_LITERAL, /* a string can hold the other literals too */
    BY_LITERAL,      /* what a literal looks like */
    STRENGTH_COUNT
} strength;

typedef struct offer {
    variable *target;
    const larch_type_info *type;
    position at;
} offer;

/* Two expressions that must agree. It waits for a variable that one of them needs. */
typedef struct link {
    scope *where;
    const expression *left, *right;
    enum { LINK_COMPARED, LINK_ASSIGNED, LINK_ITEM, LINK_TAKES_ITEM } kind;
    uint32_t attempts;
    bool done;
} link;

/* A key that is used as a list, and the key that takes its items, if any does. */
typedef struct list_use {
    variable *list, *item;
    position at;
} list_use;

typedef struct inference {
    guesser now;
    offer *offers[STRENGTH_COUNT];
    size_t taken[STRENGTH_COUNT];
    link **ready;
    list_use *lists;
} inference;

/* ---- Offers ---- */

static void make_offer(inference *in, variable *target, const larch_type_info *type, strength rank, position at) {
    offer made = {target, type == &larch_double_type ? PLAIN(FLOAT) : type, at};
    if (!target->type) arrput(in->offers[rank], made);
}

/* NOLINTBEGIN(clang-analyzer-core.NullDereference): the parser gives each kind of expression all of its operands */

/* The expression is used as that type. */
static void expect(inference *in, const expression *code, const larch_type_info *type, strength rank) {
    if (!type) return;
    variable *key = variable_of(&in->now, code);
    if (key) {
        make_offer(in, key, type, rank, code->at);
    } else if (code->kind == EXPR_FIELD && !is_axis(code->text)) {
        make_offer(in, larch_foreign_variable(in->now.c, code->text, code->at), type, rank,
                   code->at); /* in case it is an entity's */
    } else if (code->kind == EXPR_CHOICE) {
        expect(in, code->first->next, type, rank);
        expect(in, code->first->next->next, type, rank);
    } else if (code->kind == EXPR_SEQUENCE) {
        expect(in, last_operand(code), type, rank);
    } else if (code->kind == EXPR_INDEX && type->type != LARCH_LIST) {
        expect(in, code->first, larch_list_type(in->now.c, type, 0), rank < BY_NUMBER_USE ? BY_NUMBER_USE : rank);
    } else if (code->kind == EXPR_ARITHMETIC && !counts_as_number(type)) {
        for (const expression *operand = code->first; operand; operand = operand->next) {
            operator_code joint = operand->joint ? operand->joint : code->first->next->joint;
            if (joint == OPERATOR_ADD || joint == OPERATOR_SUBTRACT) expect(in, operand, type, BY_TEXT_CASE);
        }
    }
}

static void expect_list(inference *in, const expression *code, variable *item) {
    variable *key = variable_of(&in->now, code);
    if (key && !key->type) arrput(in->lists, ((list_use){key, item, code->at}));
}

static void expect_port(inference *in, const expression *code, const larch_port_def *def) {
    const larch_type_info *type = larch_declared_type(in->now.c, def, code->at);
    if (!type) return;
    bool converts = def->direction == LARCH_IN && is_number(type);
    expect(in, code, type, !converts ? BY_PORT : type->type == LARCH_INT ? BY_WHOLE_USE : BY_NUMBER_VALUE);
}

static strength strength_of_value(const larch_type_info *type) {
    if (type == &larch_double_type) return BY_NUMBER_VALUE;
    return type->type == LARCH_INT ? BY_WHOLE_USE : type->type == LARCH_BOOL ? BY_BOOL_VALUE : BY_VALUE;
}

static void expect_like(inference *in, const expression *code, const larch_type_info *other) {
    if (is_number(other))
        expect(in, code, other->type == LARCH_INT ? &larch_double_type : other, BY_NUMBER_USE);
    else
        expect(in, code, other,
               other->type == LARCH_BOOL     ? BY_CONDITION_USE
               : other->type == LARCH_STRING ? BY_TEXT_CASE
                                             : BY_VALUE);
}

static void add_link(inference *in, const expression *left, const expression *right, int kind) {
    link *made = WORK_NEW(link);
    *made = (link){in->now.where, left, right, kind};
    arrput(in->ready, made);
}

static void follow_link(inference *in, link *pair) {
    enum { PATIENCE = 4 }; /* waiting for each operand of a long sum in turn would take quadratic time */
    if (pair->done) return;
    in->now.where = pair->where;
    in->now.impatient = ++pair->attempts > PATIENCE;
    const larch_type_info *left = larch_guess_type(&in->now, pair->left);
    variable *left_missing = in->now.missing;
    const larch_type_info *right = larch_guess_type(&in->now, pair->right);
    variable *right_missing = in->now.missing;
    pair->done = left || right;
    if (pair->kind == LINK_TAKES_ITEM) {
        pair->done = left != NULL;
        if (left) expect(in, pair->right, left->item, BY_PORT);
        if (left_missing) arrput(left_missing->waiters, pair);
    } else if (left) {
        if (pair->kind != LINK_ITEM || left->item)
            expect_like(in, pair->right, pair->kind == LINK_ITEM ? left->item : left);
    } else if (right && pair->kind == LINK_ITEM) {
        if (right->type != LARCH_LIST) expect(in, pair->left, larch_list_type(in->now.c, right, 0), BY_VALUE);
    } else if (right && pair->kind == LINK_ASSIGNED) {
        expect(in, pair->left, right, strength_of_value(right));
    } else if (right) {
        expect_like(in, pair->left, right);
    } else {
        if (left_missing) arrput(left_missing->waiters, pair);
        if (right_missing) arrput(right_missing->waiters, pair);
    }
}

/* ---- Walking the tree ---- */

static void visit(inference *in, const expression *code);

static void visit_condition(inference *in, const expression *code) {
    visit(in, code);
    expect(in, code, PLAIN(BOOL), BY_CONDITION_USE);
}

static bool may_be_none(inference *in, const expression *code) {
    if (code->kind == EXPR_CHOICE)
        return may_be_none(in, code->first->next) || may_be_none(in, code->first->next->next);
    const larch_function_def *function = code->kind == EXPR_CALL ? larch_game_function(in->now.c, code->text) : NULL;
    return code->kind == EXPR_NONE || code->may_be_none || (function && function->result.optional);
}

static variable *note_written(inference *in, const expression *target) {
    while (!variable_of(&in->now, target) && (target->kind == EXPR_FIELD || target->kind == EXPR_INDEX))
        target = target->first;
    variable *key = variable_of(&in->now, target);
    if (key) key->assigned = true;
    return key;
}

static void visit_assignment(inference *in, const expression *code) {
    const expression *target = code->first, *source = target->next;
    visit(in, target);
    visit(in, source);
    variable *key = note_written(in, target);
    if (key && may_be_none(in, source)) key->optional = true;
    if (key && source->kind == EXPR_LIST && count_operands(source) > key->capacity)
        key->capacity = count_operands(source);
    if (code->action == OPERATOR_MULTIPLY_BY || code->action == OPERATOR_DIVIDE_BY) {
        expect(in, target, PLAIN(FLOAT), BY_NUMBER_VALUE);
        expect(in, source, PLAIN(FLOAT), BY_NUMBER_USE);
        return;
    }
    add_link(in, target, source, LINK_ASSIGNED);
    if (code->action == OPERATOR_ADD_TO || code->action == OPERATOR_SUBTRACT_FROM)
        expect(in, target, PLAIN(FLOAT), BY_NUMBER_USE);
}

static void visit_comparison(inference *in, const expression *code) {
    for (const expression *left = code->first, *right; (right = left->next); left = right) {
        variable *key = right->kind == EXPR_NONE  ? variable_of(&in->now, left)
                        : left->kind == EXPR_NONE ? variable_of(&in->now, right)
                                                  : NULL;
        const expression *other = right->kind == EXPR_NONE ? left : left->kind == EXPR_NONE ? right : NULL;
        if (!key && other && other->kind == EXPR_FIELD) key = larch_foreign_variable(in->now.c, other->text, other->at);
        if (key) key->optional = true;
        add_link(in, left, right, LINK_COMPARED);
        if (right->joint == OPERATOR_EQUAL || right->joint == OPERATOR_UNEQUAL) continue;
        expect(in, left, PLAIN(FLOAT), BY_NUMBER_USE);
        expect(in, right, PLAIN(FLOAT), BY_NUMBER_USE);
    }
}

static void visit_arithmetic(inference *in, const expression *code) {
    for (const expression *operand = code->first; operand; operand = operand->next) {
        operator_code joint = operand->joint ? operand->joint : operand->next->joint;
        if (joint == OPERATOR_JOIN)
            expect(in, operand, PLAIN(STRING), BY_LITERAL);
        else
            expect(in, operand, is_bit_operator(joint) ? PLAIN(INT) : PLAIN(FLOAT),
                   is_bit_operator(joint) ? BY_WHOLE_USE : BY_NUMBER_USE);
        const expression *next = operand->next;
        if (next && (next->joint == OPERATOR_ADD || next->joint == OPERATOR_SUBTRACT) && joint != OPERATOR_JOIN)
            add_link(in, operand, next, LINK_COMPARED);
    }
}

static void visit_call(inference *in, const expression *code) {
    const larch_function_def *game = larch_game_function(in->now.c, code->text);
    const function_info *own = game ? NULL : larch_find_function(code->text);
    const larch_port_def *parameter = game ? game->parameters : NULL;
    const char *letter = own ? own->parameters : "";
    for (const expression *argument = code->first; argument; argument = argument->next) {
        if (parameter && parameter->name) expect_port(in, argument, parameter++);
        letter += *letter == '|';
        if (*letter == 'L') note_written(in, argument);
        if (*letter == 'l' || *letter == 'L') expect_list(in, argument, NULL);
        if (*letter == 'e') add_link(in, code->first, argument, LINK_ITEM);
        expect(in, argument, type_of_letter(*letter),
               *letter == 'n'   ? BY_NUMBER_USE
               : *letter == 'i' ? BY_WHOLE_USE
                                : BY_PORT);
        letter += *letter != 0;
    }
}

static void visit(inference *in, const expression *code) {
    if (larch_find_constant(in->now.c, code) || variable_of(&in->now, code)) return;
    if (code->kind == EXPR_ASSIGN) {
        visit_assignment(in, code);
        return;
    }
    for (const expression *operand = code->first; operand; operand = operand->next) {
        bool tested = code->kind == EXPR_AND || code->kind == EXPR_OR || code->action == OPERATOR_NOT ||
                      (code->kind == EXPR_CHOICE && operand == code->first);
        (tested ? visit_condition : visit)(in, operand);
    }
    if (code->kind == EXPR_COMPARISON) visit_comparison(in, code);
    if (code->kind == EXPR_ARITHMETIC) visit_arithmetic(in, code);
    if (code->kind == EXPR_CALL) visit_call(in, code);
    if (code->kind == EXPR_CHOICE) add_link(in, code->first->next, code->first->next->next, LINK_COMPARED);
    if (code->kind == EXPR_INDEX) expect_list(in, code->first, NULL);
    if (code->kind == EXPR_INDEX) expect(in, code->first->next, PLAIN(INT), BY_WHOLE_USE);
    if (code->kind == EXPR_FIELD && is_axis(code->text)) expect(in, code->first, PLAIN(VECTOR), BY_TEXT_CASE);
    if (code->kind == EXPR_FIELD && !is_axis(code->text)) expect(in, code->first, PLAIN(ENTITY), BY_LITERAL);
    if (code->action == OPERATOR_SUBTRACT) expect(in, code->first, PLAIN(FLOAT), BY_NUMBER_USE);
    if (code->action == OPERATOR_BIT_NOT) expect(in, code->first, PLAIN(FLOAT), BY_NUMBER_USE);
}

/* NOLINTEND(clang-analyzer-core.NullDereference) */

static void offer_literal(inference *in, variable *key, const char *text, position at) {
    const larch_type_info *type = larch_guess_literal_type(in->now.c, text);
    strength rank = type->type == LARCH_INT ? BY_WHOLE_USE : type->type == LARCH_STRING ? BY_TEXT_LITERAL : BY_LITERAL;
    make_offer(in, key, type, rank, at);
    if (larch_count_items(text) > key->capacity) key->capacity = larch_count_items(text);
}

static void visit_switch(inference *in, const instance *node) {
    const expression *subject = node->ports[0].code;
    for (uint32_t i = 1; subject && i < node->node->port_count; i++) {
        const port_use *use = &node->ports[i];
        if (use->code) add_link(in, subject, use->code, LINK_COMPARED);
        if (use->form != PORT_LITERAL) continue;
        const larch_type_info *type = larch_guess_literal_type(in->now.c, use->text);
        if (type->type == LARCH_BOOL) type = PLAIN(STRING);
        expect(in, subject, type, is_number(type) ? BY_LITERAL : BY_TEXT_CASE);
    }
}

/* Every input before `result` is a list whose items go there. */
static void visit_gathering(inference *in, const instance *node) {
    const port_use *result = larch_port_named(node->node, "result");
    for (const port_use *use = node->node->ports; result && result->code && use < result; use++)
        if (use->code) add_link(in, result->code, use->code, LINK_ASSIGNED);
}

static void visit_math(inference *in, const instance *node) {
    const expression *operands = node->ports[3].code, *result = node->ports[4].code;
    for (const expression *key = operands ? operands->first : NULL; key; key = key->next)
        expect(in, key, PLAIN(FLOAT), BY_NUMBER_USE);
    if (result) expect(in, result, PLAIN(FLOAT), BY_NUMBER_VALUE);
}

/* Both write the keys that their second port names. */
static void visit_deferring(inference *in, const instance *node) {
    message_form *event = NULL;
    bool listens = node->node->builtin->shape == SHAPE_LISTEN;
    if (listens) larch_listened_moment(in->now.c, node, &event);
    if (event) arrput(event->listeners, node);
    const larch_port_def *field = event ? event->fields : NULL;
    for (const expression *name = node->ports[1].code ? node->ports[1].code->first : NULL; name; name = name->next) {
        variable *key = note_written(in, name);
        bool filled = field && field->name;
        if (key && filled) expect(in, name, larch_declared_type(in->now.c, field, name->at), BY_PORT);
        if (key && listens) key->optional |= !filled || field->optional;
        if (filled) field++;
    }
}

static void visit_list_node(inference *in, const instance *node) {
    const expression *list = node->ports[0].code, *item = larch_port_named(node->node, "item")->code;
    visit_gathering(in, node);
    if (list) expect_list(in, list, variable_of(&in->now, item));
    if (list && item) add_link(in, list, item, LINK_TAKES_ITEM);
    if (!list || node->script_scope == node->scope) return;
    in->now.where = node->script_scope;
    const expression *filter = node->ports[1].code, *scores = node->ports[2].code;
    const expression *it = larch_key_expression("it", list->at);
    add_link(in, list, it, LINK_TAKES_ITEM);
    variable *candidate = variable_of(&in->now, it);
    in->now.where = node->scope;
    expect_list(in, list, candidate);
    in->now.where = node->script_scope;
    if (filter) expect(in, filter, PLAIN(BOOL), BY_CONDITION_USE);
    for (const expression *score = first_statement(scores); score; score = score->next)
        expect(in, score, PLAIN(FLOAT), BY_NUMBER_USE);
}

/* The ports whose use their definition does not tell. */
static void visit_shape(inference *in, const instance *node) {
    const port_use *ports = node->ports;
    variable *first = node->node->port_count && !node->node->callee ? variable_of(&in->now, ports[0].code) : NULL;
    switch (node->node->builtin->shape) {
    case SHAPE_SWITCH: visit_switch(in, node); break;
    case SHAPE_CONCAT: visit_gathering(in, node); break;
    case SHAPE_MATH: visit_math(in, node); break;
    case SHAPE_LATER:
    case SHAPE_LISTEN: visit_deferring(in, node); break;
    case SHAPE_INDEX:
    case SHAPE_FOR_EACH:
    case SHAPE_PICK_BEST: visit_list_node(in, node); break;
    case SHAPE_MAP: /* a Score */
        if (node->node->builtin->parent && ports[0].code) expect(in, ports[0].code, PLAIN(FLOAT), BY_NUMBER_USE);
        break;
    case SHAPE_WAIT_UNTIL:
    case SHAPE_SCRIPT_CONDITION:
    case SHAPE_PRECONDITION:
        if (larch_script_of(node)) expect(in, larch_script_of(node), PLAIN(BOOL), BY_CONDITION_USE);
        break;
    case SHAPE_SET:
        if (!first) break;
        first->assigned = true;
        if (ports[1].code) add_link(in, ports[0].code, ports[1].code, LINK_ASSIGNED);
        if (ports[1].form == PORT_LITERAL) offer_literal(in, first, ports[1].text, ports[1].at);
        break;
    case SHAPE_UNSET:
        if (first && larch_unset_reaches(node, first)) first->assigned = first->optional = true;
        break;
    case SHAPE_QUEUE_LOOP:
        if (first) first->assigned = true;
        break;
    case SHAPE_IF_UPDATED:
        if (first) first->watchers++;
        break;
    default: break;
    }
}

static void visit_port(inference *in, const builtin *row, const port_use *use) {
    visit(in, use->code);
    if (!port_has_role(use->def)) expect_port(in, use->code, use->def);
    variable *key = use->def->direction == LARCH_IN ? NULL : note_written(in, use->code);
    if (key && (use->def->optional || (row && (row->traits & TRAIT_UNSETS) && !row->script))) key->optional = true;
}

/* A model's types are hints. Groot itself goes by the values. */
static void visit_arguments(inference *in, const instance *call) {
    const name_table *arguments = &call->node->arguments;
    for (uint32_t i = 0; call->child_count && i < arguments->count; i++) {
        const port_use *use = arguments->entries[i].value;
        const larch_type_info *type = use->def ? larch_declared_type(in->now.c, use->def, use->at) : NULL;
        if (!type || (use->form == PORT_LITERAL && !*use->text)) continue;
        variable *key = larch_variable(in->now.c, call->children->scope, arguments->entries[i].name, use->at);
        make_offer(in, key, type,
                   type->type == LARCH_STRING ? BY_LITERAL
                   : type->type == LARCH_INT  ? BY_WHOLE_USE
                                              : BY_VALUE,
                   use->at);
    }
}

/* A guess at these keys would only bring errors that go away with the node's own. */
static void visit_unknown_node(inference *in, const tree_node *unknown) {
    for (size_t i = 0; i < arrlenu(unknown->ports); i++) {
        const attribute *port = &unknown->ports[i];
        size_t length = strlen(port->value);
        if (length < 3 || *port->value != '{' || port->value[1] == '=' || port->value[length - 1] != '}') continue;
        variable *key =
            larch_variable(in->now.c, in->now.where, larch_work_text(port->value + 1, length - 2), port->value_at);
        key->unknowable = !key->type;
    }
}

static void visit_node(inference *in, const instance *node) {
    const resolved_node *type = node->node;
    in->now.where = node->scope;
    for (int kind = 0; kind < HOOK_COUNT; kind++)
        if (type->hooks[kind]) (kind <= HOOK_WHILE ? visit_condition : visit)(in, type->hooks[kind]);
    if (type->source->callee) {
        visit_arguments(in, node);
    } else {
        for (const port_use *use = node->ports; use && use < node->ports + type->port_count; use++) {
            if (!use->code || !use->def) continue;
            in->now.where = port_is(use->def, PORT_SCRIPT) ? node->script_scope : node->scope;
            visit_port(in, type->builtin, use);
        }
        in->now.where = node->scope;
        if (type->script) visit(in, type->script);
    }
    if (type->builtin) visit_shape(in, node);
    if (!type->builtin && !type->game && !type->port_count) visit_unknown_node(in, type->source);
    for (uint32_t i = 0; i < node->child_count; i++) visit_node(in, &node->children[i]);
}

/* ---- Deciding ---- */

static void settle(inference *in, variable *key, const larch_type_info *type, position at) {
    if (key->unknowable) return;
    if (type->type == LARCH_LIST && type->count < key->capacity)
        type = larch_list_type(in->now.c, type->item, key->capacity);
    key->type = type;
    key->typed_at = at;
    /* Another unit's key is likely to be of the same type as this one's. */
    variable *namesake =
        key->scope == &in->now.c->root ? larch_names_get(&in->now.c->foreign.variables, key->name) : NULL;
    if (namesake) make_offer(in, namesake, type, BY_VALUE, at);
    for (size_t i = 0; i < arrlenu(key->waiters); i++) arrput(in->ready, key->waiters[i]);
}

/* Takes the strongest offer that is no weaker than `weakest`. Returns false if there is none. */
static bool take_offer(inference *in, strength weakest) {
    for (int rank = 0; rank <= (int)weakest; rank++) {
        while (in->taken[rank] < arrlenu(in->offers[rank])) {
            offer best = in->offers[rank][in->taken[rank]++];
            if (best.target->type) continue;
            settle(in, best.target, best.type, best.at);
            return true;
        }
    }
    return false;
}

static void take_all_offers(inference *in) {
    do {
        for (size_t i = 0; i < arrlenu(in->ready); i++) follow_link(in, in->ready[i]);
        arrsetlen(in->ready, 0);
    } while (take_offer(in, BY_LITERAL));
}

/* A list that nothing fills holds what its items are used as. Where no use tells, it holds `otherwise`, if given. */
static void settle_lists(inference *in, const larch_type_info *otherwise) {
    for (size_t i = 0; i < arrlenu(in->lists); i++) {
        list_use use = in->lists[i];
        const larch_type_info *item = use.item && use.item->type ? use.item->type : otherwise;
        if (use.list->type || !item || item->type == LARCH_LIST) continue;
        settle(in, use.list, larch_list_type(in->now.c, item, 0), use.at);
        take_all_offers(in);
    }
}

/* It is compared with none, and its value comes from the game or from another unit, as in `target := master.target`. */
static bool looks_like_an_entity(const compiler *c, const variable *key) {
    return key->optional && (!key->assigned || larch_names_get(&c->foreign.variables, key->name));
}

/* What is left is only passed around, or only compared with none. */
static void settle_the_rest(inference *in, const larch_type_info *type) {
    for (size_t i = 0; i < arrlenu(in->now.c->variables); i++) {
        variable *key = in->now.c->variables[i];
        if (key->type || (type == PLAIN(ENTITY) && !looks_like_an_entity(in->now.c, key))) continue;
        settle(in, key, type, key->at);
        take_all_offers(in);
    }
}

void larch_infer_types(compiler *c) {
    inference in = {.now = {c}};
    for (size_t i = 0; i < arrlenu(c->roots); i++) visit_node(&in, c->roots[i]);
    for (size_t i = 0; i < arrlenu(c->variables); i++) {
        variable *key = c->variables[i];
        if (key->initial && !key->type) offer_literal(&in, key, key->initial, key->initial_at);
    }
    while (take_offer(&in, BY_PORT)) continue;
    take_all_offers(&in);
    settle_lists(&in, NULL);
    settle_lists(&in, PLAIN(STRING));
    settle_the_rest(&in, PLAIN(ENTITY));
    settle_the_rest(&in, PLAIN(STRING));
    for (int rank = 0; rank < STRENGTH_COUNT; rank++) arrfree(in.offers[rank]);
}
