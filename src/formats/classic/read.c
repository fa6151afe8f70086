/* The top level of a classic Behavior3 file: a tree, a project, a desktop save or a palette. */
#include "formats/classic/classic_reader.h"
#include "formats/json/shape.h"

/* ---- Shapes ---- */

static bool has_scope(const json *value, const char *scope) {
    const char *given = larch_classic_text(value, "scope");
    return given && strcmp(given, scope) == 0;
}

static bool is_early_tree(const json *value) {
    return larch_json_member(value, "blocks") && larch_json_member(value, "rootId");
}

static bool is_tree(const json *value) {
    const json *root = larch_json_member(value, "root");
    bool flat = root && (json_is_scalar(root) || root->kind == JSON_NULL) && larch_json_member(value, "nodes");
    return flat || has_scope(value, "tree") || is_early_tree(value);
}

static bool is_project(const json *value) {
    return has_scope(value, "project") || is_tree(json_first(larch_json_member(value, "trees"))) ||
           larch_json_member(value, "selectedTree") || larch_json_member(value, "custom_nodes");
}

/* The desktop editor saves a project inside an object of its own. */
static const json *content_of(const json *root) {
    const json *data = larch_json_member(root, "data");
    return is_project(data) && !is_tree(root) && !is_project(root) ? data : root;
}

bool larch_is_classic(const json *root) {
    if (root->kind == JSON_ARRAY) return !root->first || is_tree(root->first) || larch_json_member(root->first, "name");
    return is_tree(root) || is_project(content_of(root)) || has_scope(root, "node");
}

/* ---- Trees ---- */

static const json *find_top(const classic_reader *state, const canvas *drawn) {
    const json *top = larch_json_member(drawn->value, state->early ? "rootId" : "root");
    if (top && state->early)
        top = json_first(larch_json_member(larch_json_member(drawn->blocks, top->text), "children"));
    return classic_link(top);
}

/* Files often have trees of one title, so only the same id replaces the tree of another classic file. */
static bool is_name_taken(const classic_reader *state, const char *name, const char *id) {
    const builtin *row = larch_find_builtin(name);
    const tree *earlier = larch_names_get(&state->load->brain->trees, name);
    return larch_names_get(&state->tree_names, name) || (row && (row->traits & TRAIT_GROOT)) ||
           (state->load->offered && catalog_find(state->load->offered, CATALOG_NODES, name)) ||
           (earlier && earlier->origin == EDITOR_CLASSIC && !(id && earlier->id && strcmp(id, earlier->id) == 0));
}

static const char *choose_name(classic_reader *state, const canvas *drawn) {
    const char *wanted = larch_classic_text(larch_json_member(drawn->value, "properties"), PROPERTY_NAME);
    const char *stem = larch_classic_tree_name(wanted ? wanted : drawn->title), *name = stem;
    uint32_t *clashes = larch_names_get(&state->stems, stem);
    if (!clashes) work_put(&state->stems, stem, clashes = WORK_NEW(uint32_t));
    while (is_name_taken(state, name, drawn->model->id)) name = larch_work_format("%s_%u", stem, 1 + ++*clashes);
    work_put(&state->tree_names, name, state);
    return name;
}

static void add_canvas(classic_reader *state, const json *value) {
    if (!larch_json_expect(state->found, value, JSON_OBJECT, "a tree with \"root\" and \"nodes\"")) return;
    const char *id = larch_classic_text(value, "id"), *title = larch_classic_text(value, "title");
    canvas drawn = {value, larch_json_member(value, state->early ? "blocks" : "nodes"), .title = title ? title : ""};
    if (!json_is(drawn.blocks, JSON_ARRAY))
        drawn.blocks = larch_json_expect(state->found, drawn.blocks, JSON_OBJECT, "an object of nodes by id");
    drawn.top = find_top(state, &drawn);
    drawn.model = WORK_NEW(tree);
    *drawn.model = (tree){.at = json_at(value), .id = id ? id : value->name, .origin = EDITOR_CLASSIC};
    drawn.model->name = drawn.top ? choose_name(state, &drawn) : drawn.title;
    if (title && strcmp(title, drawn.model->name) != 0) drawn.model->label = title;
    arrput(state->canvases, drawn);
}

static void index_canvases(classic_reader *state) {
    canvas *ambiguous = WORK_NEW(canvas);
    for (size_t i = 0; i < arrlenu(state->canvases); i++) {
        canvas *drawn = &state->canvases[i];
        const char *id = drawn->model->id;
        const canvas *earlier = id ? larch_names_get(&state->by_id, id) : NULL;
        if (earlier)
            larch_error(state->found, drawn->model->at, "duplicate-tree",
                        "the tree at line %u has the id '%s' too; expected an id of its own for each tree",
                        earlier->model->at.line, larch_excerpt(id));
        /* The editors do not let a tree hide one of their own nodes. */
        else if (id && !larch_find_native(id, EDITOR_CLASSIC))
            work_put(&state->by_id, id, drawn);
        work_put(&state->by_title, drawn->title, larch_names_get(&state->by_title, drawn->title) ? ambiguous : drawn);
    }
}

static bool is_within_limit(const classic_reader *state) {
    uint64_t nodes = 0;
    for (size_t i = 0; i < arrlenu(state->canvases); i++) {
        const json *blocks = state->canvases[i].blocks;
        nodes += blocks ? blocks->count : 0;
        if (nodes <= state->load->limits.nodes) continue;
        larch_error(state->found, state->canvases[i].model->at, "too-many-nodes",
                    "the file has more nodes than the limit of %u (limits.nodes)", state->load->limits.nodes);
        state->found->stopped = true;
        return false;
    }
    return true;
}

/* A tree's properties are the defaults of the ports that its description lists. */
static void read_interface(const classic_reader *state, const canvas *drawn) {
    note noted = larch_read_classic_note(state->load, larch_classic_text(drawn->value, "description"));
    drawn->model->description = noted.description;
    name_table ports = {0};
    arrput(noted.ports, (larch_port_def){0});
    for (larch_port_def *port = noted.ports; port->name; port++) work_put(&ports, port->name, port);
    const json **properties = larch_classic_properties(drawn->value);
    for (size_t i = 0; i < arrlenu(properties); i++) {
        const char *name = properties[i]->name;
        larch_port_def *port = larch_names_get(&ports, larch_classic_port_name(name));
        if (port)
            port->default_value = larch_classic_attribute(properties[i]).value;
        else if (strcmp(name, PROPERTY_MAIN) != 0 && strcmp(name, PROPERTY_NAME) != 0)
            larch_keep_classic_extra(&drawn->model->extras, EXTRA_PROPERTY, properties[i]);
    }
    if (!ports.count) return;
    tree_ports *declared = WORK_NEW(tree_ports);
    *declared = (tree_ports){noted.ports, drawn->model->at};
    work_put(&state->load->brain->interfaces, drawn->model->name, declared);
}

/* Only what the writer would not arrive at by itself. */
static void keep_display(const canvas *drawn) {
    const json *display = larch_json_member(drawn->value, "display");
    canvas_point top = drawn->model->root ? drawn->model->root->drawn_at : (canvas_point){0};
    for (const json *member = json_first(display); member && member->name; member = member->next) {
        double usual = 0;
        if (member->kind != JSON_NUMBER || !larch_classic_usual_display(member->name, top, &usual) ||
            larch_json_number(member) != usual)
            larch_keep_classic_extra(&drawn->model->extras, EXTRA_DISPLAY, member);
    }
}

static void read_tree(const classic_reader *state, const canvas *drawn) {
    static const char *const known[] = {"version", "scope",      "id",         "title",    "description",
                                        "root",    "nodes",      "properties", "display",  "custom_nodes",
                                        "rootId",  "parameters", "blocks",     "viewport", NULL};
    larch_link_classic_blocks(state, drawn);
    read_interface(state, drawn);
    keep_display(drawn);
    larch_keep_classic_members(&drawn->model->extras, "", drawn->value, known);
    work_put(&state->load->brain->trees, drawn->model->name, drawn->model);
}

/* Each new project starts with an empty tree, which often stays. */
static void report_empty_tree(const classic_reader *state, const canvas *drawn, bool alone) {
    const char *title = larch_excerpt(drawn->title);
    if (alone)
        larch_error(state->found, drawn->model->at, "child-count",
                    "the tree '%s' is empty; expected \"root\" to be the id of its top node", title);
    else if (drawn->blocks && drawn->blocks->count > (state->early ? 1U : 0U))
        larch_warn(state->found, drawn->model->at, "empty-tree",
                   "the tree '%s' is left out; expected a node connected to its root", title);
    state->found->stopped |= alone;
}

static void choose_main_tree(const classic_reader *state, const json *content) {
    brain *model = state->load->brain;
    const canvas *marked = NULL, *last = NULL;
    size_t count = 0;
    for (size_t i = 0; i < arrlenu(state->canvases); i++) {
        const canvas *drawn = &state->canvases[i];
        if (!drawn->top) continue;
        count++;
        last = drawn;
        const json *mark = larch_json_member(larch_json_member(drawn->value, "properties"), PROPERTY_MAIN);
        if (!larch_classic_flag(mark)) continue;
        if (marked)
            larch_error(state->found, json_name_at(mark), "duplicate-tree",
                        "the tree '%s' is marked as the main one too; expected one", larch_excerpt(marked->title));
        marked = drawn;
    }
    const char *id = larch_classic_text(content, state->early ? "selectedTreeId" : "selectedTree");
    const canvas *selected = id ? larch_names_get(&state->by_id, id) : NULL;
    const canvas *chosen = marked ? marked : selected && selected->top ? selected : count == 1 ? last : NULL;
    model->main = chosen ? chosen->model->name : NULL;
    model->main_at = chosen ? chosen->model->at : json_at(content);
}

/* ---- Files ---- */

static void add_entries(const classic_reader *state, const json *owner, const json ***entries) {
    const json *list = larch_json_member(owner, state->early ? "customNodes" : "custom_nodes");
    if (list && list->kind != JSON_NULL && list->kind != JSON_OBJECT)
        list = larch_json_expect(state->found, list, JSON_ARRAY, "an array of palette entries");
    for (const json *entry = json_first(list); entry; entry = entry->next) arrput(*entries, entry);
}

/* Fills `canvases`, and gives the entries of the file's palette. */
static const json **read_outline(classic_reader *state, const json *content) {
    const json **entries = NULL, *trees = larch_json_member(content, "trees");
    if (content->kind == JSON_ARRAY && is_tree(content->first)) {
        trees = content;
    } else if (content->kind == JSON_ARRAY) {
        for (const json *entry = content->first; entry; entry = entry->next) arrput(entries, entry);
    } else if (has_scope(content, "node")) {
        arrput(entries, content);
    } else if (trees && trees->kind != JSON_OBJECT) {
        trees = larch_json_expect(state->found, trees, JSON_ARRAY, "an array of trees");
    }
    state->early = is_early_tree(content) || is_early_tree(json_first(trees));
    add_entries(state, content, &entries);
    if (!trees && is_tree(content)) add_canvas(state, content);
    for (const json *each = json_first(trees); each; each = each->next) {
        add_canvas(state, each);
        add_entries(state, each, &entries);
    }
    return entries;
}

void larch_read_classic(reader *load, const json *root) {
    static const char *const known[] = {"version",        "scope",        "trees",       "selectedTree",
                                        "selectedTreeId", "custom_nodes", "customNodes", NULL};
    classic_reader state = {load, load->found};
    const json *content = content_of(root), **entries = read_outline(&state, content);
    if (!is_within_limit(&state)) return;
    index_canvases(&state);
    larch_read_classic_types(&state, entries);
    for (size_t i = 0; i < arrlenu(state.canvases) && !load->found->stopped; i++) {
        const canvas *drawn = &state.canvases[i];
        if (drawn->top)
            read_tree(&state, drawn);
        else
            report_empty_tree(&state, drawn, drawn->value == content);
    }
    if (load->include_depth) return;
    choose_main_tree(&state, content);
    load->brain->origin = EDITOR_CLASSIC;
    if (larch_json_member(content, "trees")) larch_keep_classic_members(&load->brain->extras, "", content, known);
}
