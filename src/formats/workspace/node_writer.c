/* The model's nodes as drafts: which name each goes out under, and the wrappers that it needs. */
#include "base/hash.h"
#include "formats/fetch.h"
#include "formats/output/losses.h"
#include "formats/output/node_view.h"
#include "formats/workspace/constants.h"
#include "formats/workspace/copy.h"
#include "formats/workspace/tree_writer.h"

typedef struct drafter {
    tree_writer *all;
    draft_tree *tree;
} drafter;

/* ---- Ids ---- */

static const char *spell_id(uint64_t hash) {
    static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    enum { ID_LENGTH = 10, BASE = sizeof digits - 1 };
    char *id = larch_work_allocate(ID_LENGTH + 1);
    for (int i = 0; i < ID_LENGTH; i++, hash /= BASE) id[i] = digits[hash % BASE];
    return id;
}

static const char *unique_id(draft_tree *owner, const char *id) {
    for (uint64_t *uses; (uses = larch_names_get(&owner->ids, id));) id = spell_id(hash_join(hash_text(id), ++*uses));
    work_put(&owner->ids, id, WORK_NEW(uint64_t));
    return id;
}

/* A node that has no id gets one from its content, so that a change elsewhere in the tree leaves it alone. */
static const char *choose_id(draft_tree *owner, const node_view *view) {
    const tree_node *node = view->source;
    if (node->id && *node->id) return unique_id(owner, node->id);
    uint64_t hash =
        hash_join(hash_text(owner->listed.source->name), hash_text(node->callee ? node->callee : view->type));
    if (node->label) hash = hash_join(hash, hash_text(node->label));
    for (size_t i = 0; i < arrlenu(view->ports); i++)
        hash += hash_join(hash_text(view->ports[i].name), hash_text(view->ports[i].value));
    return unique_id(owner, spell_id(hash));
}

static const char *derive_id(draft_tree *owner, const char *id, const char *purpose) {
    return unique_id(owner, spell_id(hash_join(hash_text(id), hash_text(purpose))));
}

/* ---- Definitions ---- */

static bool is_defined(const tree_writer *all, const char *name) {
    return larch_names_get(&all->words.definitions, name) != NULL;
}

static void define(tree_writer *all, const char *name, const char *entry) {
    work_put(&all->setting.entries, name, (void *)entry);
    work_put(&all->words.definitions, name, (void *)larch_parse_own_json(entry));
}

static const node_form *native_form(tree_writer *all, const builtin *row) {
    const char *name = row->workspace.name;
    if (!name) return NULL;
    if (!is_defined(all, name)) {
        if (larch_make_form(&all->words, name, NULL)->row != row) return NULL;
        define(all, name, larch_native_entry(row));
    }
    return larch_find_form(&all->words, name);
}

static const node_form *guest_form(tree_writer *all, const builtin *row) {
    const char *name = larch_guest_name(row, EDITOR_WORKSPACE);
    if (!is_defined(all, name)) define(all, name, larch_guest_entry(row));
    return larch_find_form(&all->words, name);
}

static const node_form *game_form(tree_writer *all, const larch_node_def *def, const char *name) {
    if (!is_defined(all, name)) define(all, name, larch_game_entry(&all->setting, name, def));
    return larch_find_form(&all->words, name);
}

/* ---- Wrappers ---- */

static json *new_value(json_kind kind, const char *text) {
    json *value = WORK_NEW(json);
    *value = (json){.kind = kind, .text = text};
    return value;
}

static const json *string_array(const char **texts) {
    json *array = new_value(JSON_ARRAY, "");
    for (size_t i = arrlenu(texts); i--; array->count++) {
        json *item = new_value(JSON_STRING, texts[i]);
        item->next = array->first;
        array->first = item;
    }
    return array;
}

static draft_node *wrap(const drafter *state, const char *name, draft_node *child) {
    if (!is_defined(state->all, name)) define(state->all, name, larch_wrapper_entry(name));
    draft_node *wrapper = WORK_NEW(draft_node);
    *wrapper = (draft_node){.name = name, .id = derive_id(state->tree, child->id, name)};
    arrput(wrapper->children, child);
    return wrapper;
}

static void list_ports(draft_node *wrapper, const attribute *ports) {
    const char **items = NULL;
    for (size_t i = 0; i < arrlenu(ports); i++)
        arrput(items, larch_work_format("%s=%s", ports[i].name, ports[i].value));
    if (items) work_put(&wrapper->args, "ports", (void *)string_array(items));
}

static draft_node *wrap_in_hooks(const drafter *state, const attribute *hooks, draft_node *child) {
    draft_node *wrapper = wrap(state, HOOKS_WRAPPER, child);
    for (size_t i = 0; i < arrlenu(hooks); i++)
        work_put(&wrapper->args, hooks[i].name, new_value(JSON_STRING, hooks[i].value));
    return wrapper;
}

/* ---- Calls ---- */

/* The file of a disabled call has not been read, but it may be in this workspace. */
static const char *path_as_read(const drafter *state, const tree_node *call) {
    const attribute *kept =
        state->tree->listed.source->origin == EDITOR_WORKSPACE ? larch_find_attribute(call->extras, "path") : NULL;
    const json *path = kept ? larch_parse_own_json(kept->value) : NULL;
    return path && larch_file_exists(state->all->out->around, larch_locate_file(state->all->folder.root, path->text))
               ? path->text
               : NULL;
}

/* Null if there is no file to call. */
static draft_node *draft_call(const drafter *state, const node_view *view, draft_node *draft) {
    const tree_node *call = view->source;
    const char *path = path_as_read(state, call);
    const draft_tree *called = path || !call->callee ? NULL : larch_names_get(&state->all->trees, call->callee);
    if (!path && !called) return NULL;
    draft_node link = {.name = "Sequence", .id = draft->id, .path = called ? called->path : path, .called = called};
    if (call->shares_keys && !view->ports && !(called && called->listed.ports)) {
        link.note = draft->note;
        link.extras = draft->extras;
        *draft = link;
        return draft;
    }
    draft_node *child = WORK_NEW(draft_node);
    *child = link;
    draft_node *wrapper = wrap(state, CALL_WRAPPER, child);
    child->id = wrapper->id;
    draft->name = wrapper->name;
    draft->children = wrapper->children;
    list_ports(draft, view->ports);
    if (call->autoremap) work_put(&draft->args, "autoremap", new_value(JSON_BOOL, "true"));
    if (call->shares_keys) work_put(&draft->args, "shares_keys", new_value(JSON_BOOL, "true"));
    return draft;
}

/* ---- Plain nodes ---- */

/* A node in one of the forms that it could take. */
typedef struct attempt {
    const node_form *form; /* null if that form means another node in this workspace */
    draft_node draft;
    attribute *left; /* the ports that have no arg or slot */
    bool fits;
} attempt;

static attempt try_form(const node_form *form, const node_view *view, const draft_node *blank) {
    if (!form || form->row != view->row || strcmp(form->type, view->type) != 0) return (attempt){0};
    attempt made = {form, *blank};
    made.draft.name = larch_text_member(form->definition, "name");
    made.left = larch_place_ports(form, view->ports, &made.draft);
    size_t enabled = 0;
    for (size_t i = 0; i < arrlenu(view->children); i++) enabled += !view->children[i]->disabled;
    made.fits = larch_fits_definition(form, &made.draft, enabled);
    return made;
}

static attempt draft_builtin(tree_writer *all, const node_view *view, const draft_node *blank) {
    attempt native = try_form(native_form(all, view->row), view, blank);
    return native.fits && !native.left ? native : try_form(guest_form(all, view->row), view, blank);
}

static attempt draft_game_node(tree_writer *all, const node_view *view, const draft_node *blank) {
    static const larch_port_def no_ports[] = {{0}};
    /* A disabled node may be of no known type, and the editor wants a definition all the same. */
    larch_node_def unknown = {
        .name = view->type, .kind = view->children ? LARCH_COMPOSITE : LARCH_ACTION, .ports = no_ports};
    const larch_node_def *def = view->game ? view->game : &unknown;
    const char *name = is_defined(all, def->name) ? def->name : larch_game_entry_name(&all->setting, def->name);
    attempt usual = try_form(game_form(all, def, name), view, blank);
    if (usual.fits) return usual;
    return try_form(game_form(all, def, larch_work_format(GAME_PREFIX "%s", def->name)), view, blank);
}

static void note_needs(const drafter *state, const node_view *view, const attempt *chosen) {
    const json *group = json_first(larch_json_member(chosen->form->definition, "group"));
    if (group) work_put(&state->all->groups, group->text, state->all);
    if (view->game) work_put(&state->all->game_nodes, view->type, state->all);
    larch_gather_variables(chosen->form, &chosen->draft, &state->tree->variables);
}

static draft_node *draft_branch(const drafter *state, const tree_node *node);

static draft_node *draft_plain(const drafter *state, const node_view *view, draft_node *draft) {
    const writer *out = state->all->out;
    attempt chosen = (view->row ? draft_builtin : draft_game_node)(state->all, view, draft);
    if (!chosen.form) {
        larch_refuse_loss(
            out, view->source->at,
            "the workspace has another node by the name of '%s'; rename that, or convert into a new folder",
            larch_excerpt(view->type));
        return draft;
    }
    if (!chosen.fits)
        larch_warn(out->around->found, view->source->at, "conflicting-model",
                   "this node does not fit the workspace's definition of '%s', so the editor will object to it",
                   larch_excerpt(chosen.draft.name));
    note_needs(state, view, &chosen);
    *draft = chosen.draft;
    for (size_t i = 0; i < arrlenu(view->children); i++) {
        draft_node *child = draft_branch(state, view->children[i]);
        if (child) arrput(draft->children, child);
    }
    if (!chosen.left) return draft;
    draft_node *wrapper = wrap(state, PORTS_WRAPPER, draft);
    list_ports(wrapper, chosen.left);
    return wrapper;
}

/* ---- Any node ---- */

/* Null for a disabled node that cannot be written. */
static draft_node *draft_branch(const drafter *state, const tree_node *node) {
    node_view view = larch_view_as_drawn(state->all->out, node);
    draft_node *draft = WORK_NEW(draft_node);
    *draft =
        (draft_node){.id = choose_id(state->tree, &view), .note = node->description ? node->description : node->label};
    if (node->label && *node->label) work_put(&state->tree->labels, draft->id, (void *)node->label);
    if (state->tree->listed.source->origin == EDITOR_WORKSPACE) draft->extras = node->extras;
    state->all->has_layout |= node->drawn_at.given;
    bool is_call = view.row && view.row->shape == SHAPE_SUBTREE;
    draft = node->broken ? NULL : (is_call ? draft_call : draft_plain)(state, &view, draft);
    if (!draft) {
        larch_lose(state->all->out, node->at, "this disabled %s is left out with its branch, which has not been read",
                   larch_excerpt(node->type));
        return NULL;
    }
    if (arrlen(node->hooks)) draft = wrap_in_hooks(state, node->hooks, draft);
    draft->disabled = node->disabled;
    return draft;
}

void larch_draft_placeholder(tree_writer *all, draft_tree *draft) {
    draft->root = draft_branch(&(drafter){all, draft}, &(tree_node){.type = "AlwaysSuccess"});
}

void larch_draft_tree(tree_writer *all, draft_tree *draft) {
    drafter state = {all, draft};
    draft->root = draft_branch(&state, draft->listed.source->root);
    if (!draft->root) larch_draft_placeholder(all, draft);
    if (!count_ports(draft->listed.ports)) return;
    json_text declaration = {0};
    larch_write_exact_ports(&all->setting, &declaration, NULL, draft->listed.ports);
    draft->root = wrap(&state, INTERFACE_WRAPPER, draft->root);
    work_put(&draft->root->args, "declaration",
             (void *)string_array(larch_split_words(larch_finish_json(&declaration), "\n")));
}
