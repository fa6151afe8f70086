/* A brain as a classic Behavior3 project. */
#include "formats/classic/drawing.h"
#include "formats/classic/write_palette.h"
#include "formats/json/shape.h"
#include "formats/output/companion.h"
#include "formats/output/losses.h"

typedef struct project_tree {
    listed_tree listed;
    const char *id, *title;
    drawing drawn;
    bool visited;
    size_t next_block; /* the first whose callee may not be written yet */
} project_tree;

typedef struct project {
    const writer *out;
    json_text text;
    name_table trees; /* of project_tree, by name */
    const char *main_name;
    used_types used;
} project;

/* ---- Extras ---- */

/* Whether it is a member of the owner itself. */
static bool is_own_extra(const char *name) {
    return !after_prefix(name, EXTRA_PROPERTY) && !after_prefix(name, EXTRA_DISPLAY) &&
           !after_prefix(name, EXTRA_PALETTE_TITLE);
}

/* Those with that prefix, or the owner's own for null. */
static void put_extras(json_text *text, const attribute *extras, const char *prefix) {
    for (size_t i = 0; i < arrlenu(extras); i++) {
        const char *name = extras[i].name;
        const char *member = prefix ? after_prefix(name, prefix) : is_own_extra(name) ? name : NULL;
        if (member) larch_put_json(text, member, extras[i].value);
    }
}

/* ---- Blocks ---- */

static project_tree *callee_of(const project *state, const drawn_block *block) {
    const char *name = block->view.source->callee;
    return name ? larch_names_get(&state->trees, name) : NULL;
}

/* The original editor opens no file with a block that its palette lacks, and an unconnected one may be anything. */
static const char *declare_unknown(project *state, const drawn_block *block) {
    const tree_node *node = block->view.source;
    const char *type = node->callee ? larch_classic_tree_name(node->callee) : node->type;
    if (!larch_names_get(&state->used.types, type)) {
        palette_entry *entry = WORK_NEW(palette_entry);
        entry->def = (larch_node_def){type, block->children ? LARCH_COMPOSITE : LARCH_ACTION};
        work_put(&state->used.types, type, entry);
    }
    return larch_classic_game_name(type);
}

/* Gives the block's `name`, and sees to it that the palette has it. */
static const char *declare_type(project *state, const drawn_block *block) {
    const node_view *view = &block->view;
    const project_tree *callee = callee_of(state, block);
    if (callee) return callee->id;
    if (view->source->callee || (!view->row && !view->game)) return declare_unknown(state, block);
    larch_use_type(&state->used, view, EDITOR_CLASSIC);
    if (view->game) return larch_classic_game_name(view->type);
    return view->row->classic ? view->row->classic : larch_guest_name(view->row, EDITOR_CLASSIC);
}

/* Whether an empty property would be read as the port being left out, and that would make a difference. */
static bool takes_empty_text(const larch_port_def *port) {
    return port && !port->default_value && port->direction == LARCH_IN &&
           (port->list || port->type == LARCH_STRING || port->type == LARCH_NONE);
}

static void put_properties(json_text *text, const node_view *view, const attribute *extras) {
    const tree_node *node = view->source;
    larch_open_object(text, "properties");
    if (node->callee && !node->shares_keys)
        larch_put_bool(text, node->autoremap ? PROPERTY_AUTOREMAP : PROPERTY_OWN_KEYS, true);
    for (const attribute *given = view->ports; given != arrend(view->ports); given++) {
        const larch_port_def *port = node->callee ? NULL : larch_find_port(view->declared, given->name);
        const char *property = larch_classic_property_name(given->name);
        if (*given->value || takes_empty_text(port))
            larch_put_classic_value(text, property, given->value, port);
        else
            larch_put_string(text, property, "");
    }
    for (size_t i = 0; i < arrlenu(node->hooks); i++)
        larch_put_classic_value(text, node->hooks[i].name, node->hooks[i].value, NULL);
    put_extras(text, extras, EXTRA_PROPERTY);
    larch_close_json(text);
}

static void put_children(json_text *text, const drawn_block *block) {
    const node_view *view = &block->view;
    larch_node_kind kind = view->row    ? larch_builtin_as_def(view->row).kind
                           : view->game ? view->game->kind
                                        : LARCH_ACTION;
    if (kind == LARCH_DECORATOR && arrlen(block->children) == 1) {
        larch_put_string(text, "child", block->children[0]->id);
    } else if (kind == LARCH_COMPOSITE || block->children) {
        larch_open_array(text, "children");
        for (size_t i = 0; i < arrlenu(block->children); i++) larch_put_string(text, NULL, block->children[i]->id);
        larch_close_json(text);
    }
}

static void put_block(project *state, const drawn_block *block, bool with_extras) {
    json_text *text = &state->text;
    const tree_node *node = block->view.source;
    const attribute *extras = with_extras ? node->extras : NULL;
    const project_tree *callee = callee_of(state, block);
    const char *name = declare_type(state, block);
    const char *plain_title = callee ? callee->title : larch_classic_plain_title(name, block->view.declared);
    larch_open_object(text, block->id);
    larch_put_string(text, "id", block->id);
    larch_put_string(text, "name", name);
    if (!larch_find_attribute(extras, "title"))
        larch_put_string(text, "title", node->label ? node->label : plain_title);
    put_extras(text, extras, NULL);
    larch_put_string(text, "description", node->description ? node->description : "");
    put_properties(text, &block->view, extras);
    larch_open_object(text, "display");
    larch_keep_on_line(text);
    larch_put_number(text, "x", block->at.x);
    larch_put_number(text, "y", block->at.y);
    put_extras(text, extras, EXTRA_DISPLAY);
    larch_close_json(text);
    put_children(text, block);
    larch_close_json(text);
}

/* ---- Trees ---- */

static void put_tree_properties(project *state, const project_tree *each, const attribute *extras) {
    json_text *text = &state->text;
    const char *name = each->listed.source->name, *main_name = state->main_name;
    larch_open_object(text, "properties");
    if (state->trees.count > 1 && main_name && strcmp(name, main_name) == 0) larch_put_bool(text, PROPERTY_MAIN, true);
    if (strcmp(larch_classic_tree_name(each->title), name) != 0) larch_put_string(text, PROPERTY_NAME, name);
    larch_put_classic_defaults(text, each->listed.ports, false);
    put_extras(text, extras, EXTRA_PROPERTY);
    larch_close_json(text);
}

static void put_tree_display(json_text *text, const drawing *drawn, const attribute *extras) {
    if (drawn->laid_out) extras = NULL;
    larch_open_object(text, "display");
    larch_keep_on_line(text);
    for (const char *const *member = larch_classic_display_members; *member; member++) {
        const attribute *kept = larch_find_attribute(extras, larch_work_format(EXTRA_DISPLAY "%s", *member));
        double usual = 0;
        if (kept)
            larch_put_json(text, *member, kept->value);
        else if (larch_classic_usual_display(*member, drawn->blocks[0]->at, &usual))
            larch_put_number(text, *member, usual);
    }
    for (size_t i = 0; i < arrlenu(extras); i++) {
        const char *member = after_prefix(extras[i].name, EXTRA_DISPLAY);
        if (member && larch_word_index(larch_classic_display_members, member) < 0)
            larch_put_json(text, member, extras[i].value);
    }
    larch_close_json(text);
}

static void put_tree(project *state, const project_tree *each) {
    json_text *text = &state->text;
    const tree *model = each->listed.source;
    bool with_extras = model->origin == EDITOR_CLASSIC;
    const attribute *extras = with_extras ? model->extras : NULL;
    const char *description = count_ports(each->listed.ports)
                                  ? larch_write_classic_note(NOTE_TREE, model->description, each->listed.ports)
                                  : model->description;
    larch_open_object(text, NULL);
    larch_put_classic_scope(text, "tree");
    larch_put_string(text, "id", each->id);
    larch_put_string(text, "title", each->title);
    larch_put_string(text, "description", description ? description : "");
    larch_put_string(text, "root", each->drawn.blocks[0]->id);
    put_tree_properties(state, each, extras);
    larch_open_object(text, "nodes");
    for (size_t i = 0; i < arrlenu(each->drawn.blocks); i++) put_block(state, each->drawn.blocks[i], with_extras);
    larch_close_json(text);
    put_tree_display(text, &each->drawn, extras);
    put_extras(text, extras, NULL);
    larch_close_json(text);
}

/* The original editor knows only the trees that it has read so far. Unconnected calls can chain any number of trees,
 * so this does not recurse. */
static void put_callees_first(project *state, project_tree *first) {
    project_tree **waiting = NULL;
    first->visited = true;
    arrput(waiting, first);
    while (arrlen(waiting)) {
        project_tree *caller = arrlast(waiting);
        if (caller->next_block == arrlenu(caller->drawn.blocks)) {
            put_tree(state, arrpop(waiting));
            continue;
        }
        project_tree *callee = callee_of(state, caller->drawn.blocks[caller->next_block++]);
        if (!callee || callee->visited) continue;
        callee->visited = true;
        arrput(waiting, callee);
    }
}

/* A tree's id is the `name` of its calls, so no node type may have it. None has a `:`. */
static const char *choose_tree_id(const project *state, name_table *taken, const tree *model) {
    const char *id = model->id;
    if (!id || !*id || larch_names_get(taken, id) || larch_classic_needs_prefix(id) || larch_find_builtin(id) ||
        larch_find_node_type(state->out->offered, &state->out->brain->palette, id).game)
        id = larch_work_format("tree:%s", model->name);
    while (larch_names_get(taken, id)) id = larch_work_format("%s:", id);
    work_put(taken, id, taken);
    return id;
}

static void gather_trees(project *state, const listed_tree *list) {
    name_table ids = {0};
    for (size_t i = 0; i < arrlenu(list); i++) {
        const tree *model = list[i].source;
        project_tree *each = WORK_NEW(project_tree);
        *each = (project_tree){list[i], choose_tree_id(state, &ids, model),
                               model->label && *model->label ? model->label : model->name,
                               larch_draw_classic_tree(state->out, model)};
        work_put(&state->trees, model->name, each);
    }
}

void larch_write_classic(writer *out) {
    const brain *model = out->brain;
    const attribute *extras = model->origin == EDITOR_CLASSIC ? model->extras : NULL;
    const listed_tree *list = larch_list_trees_for_one_file(out);
    project state = {out, .main_name = larch_listed_main(out, list)};
    json_text *text = &state.text;
    larch_report_foreign_extras(out, EDITOR_CLASSIC);
    larch_use_declared_types(&state.used, out);
    gather_trees(&state, list);

    const project_tree *selected = state.main_name ? larch_names_get(&state.trees, state.main_name) : NULL;
    larch_open_object(text, NULL);
    larch_put_classic_scope(text, "project");
    put_extras(text, extras, NULL);
    if (selected)
        larch_put_string(text, "selectedTree", selected->id);
    else
        larch_put_json(text, "selectedTree", "null");
    larch_open_array(text, "trees");
    for (uint32_t i = 0; i < state.trees.count; i++) {
        project_tree *each = state.trees.entries[i].value;
        if (!each->visited) put_callees_first(&state, each);
    }
    larch_close_json(text);
    larch_put_classic_palette(text, "custom_nodes", larch_used_palette(&state.used), extras);
    larch_close_json(text);
    larch_add_with_companion(out, larch_finish_json(text), list);
}
