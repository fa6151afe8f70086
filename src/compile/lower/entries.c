/* A program's entry points: the main tree, its halt, the handlers of events and the answers to questions. */
#include "compile/lower/nodes.h"

#include <stdlib.h>

/* A WaitForEvent node, which the event's entry point tells. */
typedef struct waiter {
    const instance *node;
    spot point;
    value heard;
} waiter;

/* ---- The nodes that belong with events ---- */

static void wake_if(compiler *c, value wanted) {
    label asleep = larch_new_label(c);
    larch_branch_on(c, wanted, NEXT, asleep);
    larch_emit(c, (op){OP_WAKE});
    larch_place_label(c, asleep);
}

void larch_lower_wait_for_event(compiler *c, const instance *node, spot self, exits out) {
    const port_use *event = &node->ports[0];
    if (event->form != PORT_LITERAL || c->out->serving) {
        larch_error(c->found, event->at, c->out->serving ? "misplaced-node" : "bad-port",
                    c->out->serving ? "a handler or an answer ends in one call, so it cannot wait for an event"
                                    : "'event' expects the event's name itself");
        return;
    }
    waiter made = {node, larch_new_point(c, self, "waiting", HALT_NOTHING, 0),
                   larch_state_field(c, "heard", PLAIN(BOOL), COLUMN_RUNNING)};
    arrput(larch_message(c, false, event->text, event->at)->waiters, made);
    label started = larch_new_label(c);
    larch_if_at(c, self, self, started, NEXT);
    larch_assign(c, made.heard, known_bool(false));
    larch_place_label(c, started);
    larch_branch_on(c, made.heard, out.to[LARCH_SUCCESS], NEXT);
    larch_remark(c, "its event had not come");
    larch_rest(c, made.point, out.to[LARCH_RUNNING]);
}

static void tell_waiter(compiler *c, const waiter *told) {
    label end = larch_new_label(c);
    c->out->here = (origin){told->node->index, told->node->script_scope, end};
    larch_if_at(c, told->point, told->point, NEXT, end);
    larch_branch_on(c, told->heard, end, NEXT);
    larch_assign(c, told->heard, known_bool(true));
    if (told->node->ports[1].code) larch_execute(c, told->node->ports[1].code);
    c->out->here.scope = told->node->scope;
    wake_if(c, larch_read_port(c, told->node, 2));
    larch_place_label(c, end);
}

static void halt_main_tree(compiler *c) {
    spot top = c->out->main_track;
    label idle = larch_new_label(c);
    if (c->deferring) larch_if_at(c, top, top, NEXT, idle);
    larch_tell_listeners(c, MOMENT_INTERRUPTED);
    larch_leave(c, top, top);
    larch_place_label(c, idle);
}

void larch_lower_interrupt(compiler *c, const instance *node, spot self, exits out) {
    (void)self;
    if (!c->out->serving || c->out->serving->is_question)
        larch_error(c->found, node->node->source->at, "misplaced-node",
                    "Interrupt is expected only in the handler of an event");
    halt_main_tree(c);
    wake_if(c, larch_read_port(c, node, 0));
    larch_jump(c, out.to[LARCH_SUCCESS]);
}

/* ---- Handlers and answers ---- */

static variable *field_of(const message_form *served, uint32_t index) {
    return served->scope.variables.entries[index].value;
}

/* The runtime has made every field none, and then written those that the game gave. */
static void apply_defaults(compiler *c, const message_form *served) {
    for (uint32_t i = 0, count = count_ports(served->fields); i < count; i++) {
        const larch_port_def *def = &served->fields[i];
        value field = larch_key_value(c, field_of(served, i), served->at);
        if (!field.type || (!def->default_value && (!def->list || def->optional))) continue;
        label given = larch_new_label(c);
        c->out->here.on_fault = given;
        larch_emit(c, (op){OP_IF_BIT, .a = field.present, .next = given});
        larch_assign(c, field,
                     larch_literal_value(c, def->default_value ? def->default_value : "", field.type, served->at,
                                         larch_work_format("the field '%s'", def->name)));
        larch_place_label(c, given);
    }
}

static void lower_handler(compiler *c, const handler *serving, label succeeded, label failed) {
    const instance *root = serving->root;
    c->out->here = (origin){root->index, root->scope, .ticked_once = true};
    label stuck = larch_new_label(c);
    larch_lower_one_tick(c, root, larch_lower_contained, (exits){{failed, succeeded, stuck, failed}});
    larch_place_label(c, stuck);
    c->out->here.on_fault = failed;
    larch_emit_fault(c, serving->source->at, "still-running",
                     larch_work_format("the tree '%s' gave RUNNING, but %s must end in one call", serving->source->tree,
                                       serving->source->answers ? "an answer" : "a handler"));
}

static void show_fields(compiler *c, const message_form *served, probe_kind kind) {
    larch_direction other_way = kind == PROBE_FIELD ? LARCH_OUT : LARCH_IN;
    for (uint32_t i = 0, count = count_ports(served->fields); c->traced && i < count; i++)
        if (served->fields[i].direction != other_way)
            larch_show_as(c, kind, served->fields[i].name, larch_key_value(c, field_of(served, i), served->at));
}

static void begin_entry(compiler *c, const message_form *served, entry_point *entry) {
    larch_place_label(c, entry->start = larch_new_routine(c));
    apply_defaults(c, served);
    show_fields(c, served, PROBE_FIELD);
}

static void lower_event(compiler *c, const message_form *served, entry_point *entry) {
    if (served->handlers) c->out->here.node = served->handlers->root->index;
    begin_entry(c, served, entry);
    for (size_t i = 0; i < arrlenu(served->waiters); i++) tell_waiter(c, &served->waiters[i]);
    for (size_t i = 0; i < arrlenu(served->listeners); i++) larch_tell_listener(c, served->listeners[i], served);
    for (size_t i = 0; i < arrlenu(served->handlers); i++) {
        label next = larch_new_label(c);
        lower_handler(c, &served->handlers[i], next, next);
        larch_place_label(c, next);
    }
    larch_done(c, LARCH_SUCCESS);
}

static void lower_answer(compiler *c, const message_form *served, const handler *serving, entry_point *entry) {
    const duty *row = serving->source;
    entry->topic = larch_key_named(row->topic).id;
    entry->answerer = row->topic      ? row->constant ? LARCH_TOPIC_CONSTANT : LARCH_TOPIC_TREE
                      : row->constant ? LARCH_DEFAULT_CONSTANT
                                      : LARCH_DEFAULT_TREE;
    c->out->here.node = serving->root->index;
    begin_entry(c, served, entry);
    label *ends = larch_new_labels(c, 2);
    lower_handler(c, serving, ends[LARCH_SUCCESS], ends[LARCH_FAILURE]);
    for (int status = LARCH_FAILURE; status <= LARCH_SUCCESS; status++) {
        larch_place_label(c, ends[status]);
        if (status == LARCH_SUCCESS) show_fields(c, served, PROBE_ANSWER);
        larch_done(c, (larch_status)status);
    }
}

/* Labels are made in order, so rows that tie stay in the order of the files. */
static int by_topic(const void *left, const void *right) {
    const entry_point *a = left, *b = right;
    if (a->topic != b->topic) return a->topic < b->topic ? -1 : 1;
    return a->answerer != b->answerer ? (int)a->answerer - (int)b->answerer : a->start < b->start ? -1 : 1;
}

static field_info describe_field(compiler *c, variable *field, larch_direction direction) {
    value place = larch_key_value(c, field, field->at);
    field_info result = {larch_key_named(field->name), larch_keep_text(c, field->name),
                         larch_port_for(c, place, LARCH_IN)};
    result.port.writes = direction == LARCH_IN ? LARCH_NONE : result.port.reads;
    if (direction == LARCH_OUT) result.port.reads = LARCH_NONE;
    return result;
}

static signature lower_message(compiler *c, const message_form *served) {
    size_t handlers = arrlenu(served->handlers),
           count = served->is_question ? handlers : handlers || served->waiters || served->listeners;
    entry_point *entries = larch_keep(c, NULL, count * sizeof *entries);
    c->out->serving = served;
    for (size_t i = 0; i < count; i++) {
        if (served->is_question)
            lower_answer(c, served, &served->handlers[i], &entries[i]);
        else
            lower_event(c, served, entries);
        arrput(c->out->entries, &entries[i]);
    }
    qsort(entries, count, sizeof *entries, by_topic);

    uint32_t fields = count_ports(served->fields);
    field_info *parameters = larch_keep(c, NULL, (fields + 1) * sizeof *parameters);
    for (uint32_t i = 0; i < fields; i++)
        parameters[i] = describe_field(c, field_of(served, i), served->fields[i].direction);
    bool reads_topic = served->topic && served->topic->laid_out;
    if (reads_topic) parameters[fields] = describe_field(c, served->topic, LARCH_IN);
    c->out->serving = NULL;
    return (signature){larch_key_named(served->name).id,
                       larch_keep_text(c, served->name),
                       parameters,
                       entries,
                       reads_topic ? &parameters[fields] : NULL,
                       fields + reads_topic,
                       (uint32_t)count};
}

static int by_id(const void *left, const void *right) {
    const name_entry *a = left, *b = right;
    return larch_key_named(a->name).id < larch_key_named(b->name).id ? -1 : 1;
}

static signature_table lower_messages(compiler *c, const name_table *messages) {
    const name_entry *sorted = larch_work_sorted(messages, by_id);
    signature *rows = larch_keep(c, NULL, messages->count * sizeof *rows);
    for (uint32_t i = 0; i < messages->count; i++) rows[i] = lower_message(c, sorted[i].value);
    return (signature_table){rows, messages->count};
}

/* ---- The whole brain ---- */

/* The order of the columns goes into the world's hash, so neither keys nor messages are taken as they were defined:
 * a cook's catalog and the game may list them differently. */
static void lay_out_root_keys(compiler *c) {
    for (const name_entry *key = larch_work_sorted(&c->root.variables, larch_by_entry_name); key->name; key++)
        larch_lay_out(c, key->value);
}

void larch_lower_brain(compiler *c, const instance *root) {
    builder *out = c->out = larch_new_builder();
    if (!c->faulty) c->faulty = WORK_ARRAY(bool, arrlenu(c->nodes));
    out->here = (origin){.node = root->index, .scope = &c->root};
    lay_out_root_keys(c);

    spot top = out->main_track = larch_new_track(c);
    exits ends = larch_new_exits(c);
    larch_lower_deferred(c);
    larch_place_label(c, out->tick_entry = larch_new_routine(c));
    larch_fire_timers(c);
    larch_tell_listeners(c, MOMENT_BEFORE_TICK);
    larch_lower_contained(c, root, top, ends);
    for (int status = LARCH_FAILURE; status <= LARCH_SKIPPED; status++) {
        larch_place_label(c, ends.to[status]);
        if (status <= LARCH_SUCCESS) {
            larch_tell_listeners(c, MOMENT_AFTER_TICK);
            larch_tell_listeners(c, status == LARCH_SUCCESS ? MOMENT_SUCCESS : MOMENT_FAILURE);
        }
        larch_done(c, (larch_status)status);
    }
    larch_program *program = c->program;
    program->events = lower_messages(c, &c->messages[0]);
    program->questions = lower_messages(c, &c->messages[1]);

    larch_place_label(c, out->halt_entry = larch_new_routine(c));
    halt_main_tree(c);
    larch_done(c, LARCH_SUCCESS);
}
