/* B3Delay and B3Listen. The node itself only takes note; its child is a routine that is ticked from outside the tree.
 */
#include "compile/lower/nodes.h"

enum { MOST_TIMERS = 64 }; /* that one B3Delay can have waiting */

/* A key whose value a timer carries, as a list with an item for each timer. */
typedef struct carried {
    value key, values, were_set;
} carried;

typedef struct deferral {
    label child;
    value listeners;
    value deadlines, tickets; /* a ticket orders timers that are due together */
    carried *keys;
} deferral;

typedef struct timers {
    value earliest, issued;
    label fire;
} timers;

static bool is_delay(const instance *node) {
    return node->node->builtin && node->node->builtin->shape == SHAPE_LATER;
}

static const expression *named_keys(const instance *node) {
    return node->ports[1].code ? node->ports[1].code->first : NULL;
}

static void enter(compiler *c, const instance *node, label on_fault) {
    c->out->here = (origin){node->index, node->scope, on_fault};
    larch_release_temporaries(c);
}

/* Goes on, unless the unit has used up this tick's steps. */
static void spend_step(compiler *c, position at) {
    larch_emit_checked(c, (op){OP_SPEND_STEP}, at, "step-budget",
                       larch_work_format("timers or listeners took more than %s", larch_step_limit(c)));
}

/* ---- Listeners ---- */

void larch_lower_listen(compiler *c, const instance *node, spot self, exits out) {
    (void)self;
    larch_count_up(c, node->deferral->listeners);
    larch_jump(c, out.to[LARCH_SUCCESS]);
}

void larch_tell_listener(compiler *c, const instance *listener, const message_form *event) {
    origin outer = c->out->here;
    label top = larch_new_label(c), end = larch_new_label(c);
    enter(c, listener, end);
    value told = larch_register(c, PLAIN(INT)), count = larch_register(c, PLAIN(INT));
    larch_assign(c, told, known_number(0));
    larch_assign(c, count, listener->deferral->listeners);
    larch_place_label(c, top);
    larch_branch_compare(c, told, OPERATOR_LESS, count, NEXT, end);
    spend_step(c, listener->node->source->at);
    uint32_t field = 0, fields = event ? count_ports(event->fields) : 0;
    for (const expression *key = named_keys(listener); key; key = key->next, field++) {
        value given = field < fields ? larch_key_value(c, event->scope.variables.entries[field].value, key->at)
                                     : (value){.type = &larch_none_type};
        if (key->kind == EXPR_KEY) larch_assign(c, larch_evaluate(c, key), given);
    }
    larch_call_routine(c, listener->deferral->child);
    larch_count_up(c, told);
    larch_emit(c, (op){OP_LOOP, .next = top});
    larch_place_label(c, end);
    c->out->here = outer;
}

void larch_tell_listeners(compiler *c, tree_moment now) {
    for (size_t i = 0; i < arrlenu(c->deferring); i++) {
        message_form *event;
        const instance *node = c->deferring[i];
        if (!is_delay(node) && larch_listened_moment(c, node, &event) == now) larch_tell_listener(c, node, NULL);
    }
}

/* ---- Timers ---- */

static value timer_list(compiler *c, const char *name, const larch_type_info *item, position at) {
    return placed(larch_state_field(c, larch_keep_text(c, name), larch_list_type(c, item, MOST_TIMERS), COLUMN_KEPT),
                  at);
}

static void lay_out_timers(compiler *c, const instance *node) {
    deferral *own = node->deferral;
    position at = node->node->source->at;
    own->deadlines = timer_list(c, "deadlines", PLAIN(TIMER), at);
    own->tickets = timer_list(c, "tickets", PLAIN(INT), at);
    for (const expression *name = named_keys(node); name; name = name->next) {
        value key = name->kind == EXPR_KEY ? larch_evaluate(c, name) : (value){0};
        if (key.type && key.type->type == LARCH_LIST)
            key = larch_type_error(c, name->at, "a timer cannot carry the list '%s'", name->text);
        if (!key.type) continue;
        key.optional = true;
        carried each = {key, timer_list(c, larch_work_format("%s values", name->text), key.type, at),
                        timer_list(c, larch_work_format("%s were set", name->text), PLAIN(BOOL), at)};
        arrput(own->keys, each);
    }
}

void larch_lower_later(compiler *c, const instance *node, spot self, exits out) {
    (void)self;
    const deferral *own = node->deferral;
    const timers *all = c->out->timers;
    label room = larch_new_label(c);
    larch_branch_compare(c, larch_list_count(c, own->deadlines), OPERATOR_LESS, known_number(MOST_TIMERS), room, NEXT);
    larch_emit_fault(c, node->node->source->at, "limit",
                     larch_work_format("this delay already has the limit of %d timers waiting", MOST_TIMERS));
    larch_place_label(c, room);
    value deadline = larch_deadline(c, larch_read_duration(c, node, 0));
    larch_show(c, "due", deadline);
    larch_remark(c, "it left its child to a timer");
    larch_list_push(c, own->deadlines, deadline);
    larch_list_push(c, own->tickets, all->issued);
    larch_count_up(c, all->issued);
    for (const carried *each = own->keys; each != arrend(own->keys); each++) {
        value bytes = each->key;
        bytes.present = ALWAYS_PLANE;
        larch_list_push(c, each->values, bytes);
        larch_list_push(c, each->were_set,
                        (value){.type = PLAIN(BOOL),
                                .operand = each->key.present,
                                .known = each->key.present == ALWAYS_PLANE,
                                .number = 1});
    }
    larch_branch_compare(c, deadline, OPERATOR_LESS, all->earliest, NEXT, out.to[LARCH_SUCCESS]);
    larch_assign(c, all->earliest, deadline);
    larch_jump(c, out.to[LARCH_SUCCESS]);
}

/* The timer that comes first so far. Its deadline is `timers.earliest`. */
typedef struct front {
    value owner, index, ticket;
} front;

static void look_through(compiler *c, const deferral *own, uint32_t number, const front *first) {
    value earliest = c->out->timers->earliest, index = larch_register(c, PLAIN(INT));
    label top = larch_new_label(c), leads = larch_new_label(c), next = larch_new_label(c), end = larch_new_label(c);
    larch_assign(c, index, known_number(0));
    larch_place_label(c, top);
    larch_branch_compare(c, index, OPERATOR_LESS, larch_list_count(c, own->deadlines), NEXT, end);
    value deadline = larch_list_item(c, own->deadlines, index), ticket = larch_list_item(c, own->tickets, index);
    larch_branch_compare(c, deadline, OPERATOR_LESS, earliest, leads, NEXT);
    larch_branch_compare(c, deadline, OPERATOR_EQUAL, earliest, NEXT, next);
    larch_branch_compare(c, ticket, OPERATOR_LESS, first->ticket, leads, next);
    larch_place_label(c, leads);
    larch_assign(c, earliest, deadline);
    larch_assign(c, first->ticket, ticket);
    larch_assign(c, first->index, index);
    larch_assign(c, first->owner, known_number(number));
    larch_place_label(c, next);
    larch_count_up(c, index);
    larch_emit(c, (op){OP_LOOP, .next = top});
    larch_place_label(c, end);
}

/* Gives the key the value that the timer carried, and returns what it had. */
static value lend(compiler *c, const carried *each, value index) {
    value had = larch_register(c, each->key.type), lent = larch_list_item(c, each->values, index);
    had.optional = lent.optional = true;
    if (each->key.present != ALWAYS_PLANE) {
        had.present = larch_new_register(c, 0);
        lent.present = larch_list_item(c, each->were_set, index).operand;
    }
    larch_assign(c, had, each->key);
    larch_assign(c, each->key, lent);
    larch_list_remove(c, each->values, index);
    larch_list_remove(c, each->were_set, index);
    return had;
}

static void fire(compiler *c, const deferral *own, value index) {
    size_t count = arrlenu(own->keys);
    value *had = WORK_ARRAY(value, count);
    larch_list_remove(c, own->deadlines, index);
    larch_list_remove(c, own->tickets, index);
    for (size_t i = 0; i < count; i++) had[i] = lend(c, &own->keys[i], index);
    larch_call_routine(c, own->child);
    while (count--) larch_assign(c, own->keys[count].key, had[count]);
}

static void lower_firing(compiler *c, const instance *const *delays, uint32_t count) {
    const timers *all = c->out->timers;
    front first = {larch_register(c, PLAIN(INT)), larch_register(c, PLAIN(INT)), larch_register(c, PLAIN(INT))};
    label top = larch_new_label(c), again = larch_new_label(c), end = larch_new_label(c),
          *firings = larch_new_labels(c, count);
    larch_place_label(c, all->fire);
    larch_place_label(c, top);
    larch_assign(c, all->earliest, larch_never(c));
    for (uint32_t i = 0; i < count; i++) {
        enter(c, delays[i], end);
        look_through(c, delays[i]->deferral, i, &first);
    }
    larch_emit(c, (op){OP_IF_DUE, .a = all->earliest.operand, .alt = end});
    spend_step(c, delays[0]->node->source->at);
    larch_dispatch(c, first.owner, firings, 0, count);
    for (uint32_t i = 0; i < count; i++) {
        larch_place_label(c, firings[i]);
        enter(c, delays[i], end);
        fire(c, delays[i]->deferral, first.index);
        larch_jump(c, again);
    }
    larch_place_label(c, again);
    larch_emit(c, (op){OP_LOOP, .next = top});
    larch_place_label(c, end);
    larch_done(c, LARCH_SUCCESS);
}

void larch_fire_timers(compiler *c) {
    const timers *all = c->out->timers;
    if (!all) return;
    label none_due = larch_new_label(c);
    larch_emit(c, (op){OP_IF_DUE, .a = all->earliest.operand, .alt = none_due});
    larch_call_routine(c, all->fire);
    larch_place_label(c, none_due);
}

/* ---- The children ---- */

static void lower_child(compiler *c, const instance *node) {
    label end = larch_new_label(c);
    enter(c, node, end);
    larch_place_label(c, node->deferral->child);
    larch_lower_one_tick(c, node->children, larch_lower_contained, (exits){{end, end, end, end}});
    larch_place_label(c, end);
    larch_done(c, LARCH_SUCCESS);
}

void larch_lower_deferred(compiler *c) {
    origin outer = c->out->here;
    const instance **delays = NULL;
    for (size_t i = 0; i < arrlenu(c->deferring); i++) {
        instance *node = c->deferring[i];
        enter(c, node, NEXT);
        node->deferral = WORK_NEW(deferral);
        node->deferral->child = larch_new_routine(c);
        if (is_delay(node)) {
            lay_out_timers(c, node);
            arrput(delays, node);
        } else {
            node->deferral->listeners = larch_state_field(c, "listeners", PLAIN(INT), COLUMN_KEPT);
        }
    }
    c->out->here = outer;
    if (delays) {
        c->out->timers = WORK_NEW(timers);
        *c->out->timers =
            (timers){larch_state_field(c, "earliest timer", PLAIN(TIMER), COLUMN_KEPT),
                     larch_state_field(c, "timers issued", PLAIN(INT), COLUMN_KEPT), larch_new_routine(c)};
        lower_firing(c, delays, (uint32_t)arrlenu(delays));
    }
    for (size_t i = 0; i < arrlenu(c->deferring); i++) lower_child(c, c->deferring[i]);
    c->out->here = outer;
}
