/* The compiler's passes, and the state that they share. In order:
 *
 *   duties.c    finds the handlers and answers
 *   resolve.c   checks each tree once against the catalog, and parses its scripts
 *   inline.c    makes an instance of each node for each call, and gives every name its variable
 *   infer.c     types the variables that nobody declared
 *   lower/      turns instances into operations, checking types on the way
 *   assemble.c  numbers the points, drops what cannot be reached, and fills in the program
 *
 * Every pass carries on after an error, so that one run finds them all. */
#ifndef LARCH_COMPILE_COMPILER_H
#define LARCH_COMPILE_COMPILER_H

#include "larch/load.h"
#include "model/builtins.h"
#include "model/expression.h"
#include "runtime/library.h"
#include "runtime/program.h"

/* ---- Resolved trees ---- */

typedef enum port_form {
    PORT_ABSENT,
    PORT_BROKEN, /* reported already */
    PORT_LITERAL,
    PORT_CODE /* a key, an expression or a script */
} port_form;

/* What a node gives one port, defaults applied. */
typedef struct port_use {
    const larch_port_def *def;
    port_form form;
    bool given; /* not a default */
    const char *text;
    const expression *code;
    position at;
} port_use;

typedef struct resolved_node {
    const tree_node *source;
    const builtin *builtin; /* one of these two, or neither after an error */
    const larch_node_def *game;
    port_use *ports; /* in the order of the definition; of a call, as it names them */
    uint32_t port_count, child_count;
    uint32_t level;                          /* 1 for the top of its tree */
    bool hook_is_broken, child_is_misplaced; /* both are reported already */
    struct resolved_node **children;
    const expression *const *hooks; /* HOOK_COUNT of them; all that have none share one array */
    const expression *script;       /* its row's, with its ports filled in */
    struct resolved_tree *callee;
    name_table arguments;            /* of a call: its port_use by name */
    uint64_t content;                /* see node_info */
    const larch_program *inlined_in; /* checking makes several programs of the same nodes */
    uint32_t first_instance;         /* in that one */
} resolved_node;

typedef struct resolved_tree {
    const tree *source;
    resolved_node *root;
    resolved_node **calls;
    enum { UNMEASURED, MEASURING, MEASURED } progress;
    uint64_t nodes, script_size, depth; /* after inlining */
} resolved_tree;

/* ---- Instances ---- */

typedef struct scope {
    struct scope *caller;      /* null for the root blackboard */
    const resolved_node *call; /* null if it only adds names to its caller's, such as `it` or a payload */
    uint32_t node;
    name_table variables;
} scope;

typedef struct variable {
    const char *name;
    scope *scope;
    const larch_type_info *type;
    position at, typed_at; /* where it first appears, and where its type comes from if that was inferred */
    const char *initial;   /* a literal, or null */
    position initial_at;
    struct value *constant; /* `initial`, where that is all there is to it */
    uint32_t capacity;      /* that a list needs for its literals */
    uint32_t watchers;      /* nodes that ask whether it was written */
    bool declared, used, assigned;
    bool unknowable;       /* a node of an unknown type may be what gives it its type, so it has none */
    bool optional;         /* none is one of its values, not just its state before the first write */
    struct link **waiters; /* of inference */
    uint32_t value, present, written, version; /* operands */
    bool laid_out;
    bool passing;     /* it lasts only for one call, so it is in the scratch space */
    bool own_default; /* of a root key: `initial` is the brain's */
} variable;

typedef struct instance {
    const resolved_node *node;
    const port_use *ports;
    scope *scope;
    scope *script_scope;       /* where its script ports are read */
    struct instance *children; /* a call has one */
    struct deferral *deferral; /* of a node whose child runs outside the tree's own tick */
    uint32_t child_count, index;
    bool can_run, can_skip; /* false only where it is certain */
} instance;

/* Of a node that is a script; null after an error. */
static inline const expression *larch_script_of(const instance *node) {
    return node->node->builtin->script ? node->node->script : node->ports[0].code;
}

/* ---- Events and questions ---- */

typedef struct handler {
    const duty *source;
    const instance *root;
} handler;

typedef struct message_form {
    const char *name;
    bool is_question;
    const larch_port_def *fields;
    scope scope;     /* its fields, over the root blackboard */
    variable *topic; /* of a question, unless a field has that name */
    handler *handlers;
    struct waiter *waiters;
    const instance **listeners;
    position at;
} message_form;

typedef struct compiler {
    const larch_library *library;
    const larch_load_def *request;
    const brain *brain;
    findings *found;
    larch_program *program;

    name_table kept_texts, bare_captions, types, constants, game_nodes, game_functions, trees, templates;
    name_table enum_indexes, record_indexes; /* of the large ones: a table of members for each */
    bool constants_listed;
    bool traced;   /* the program gets a traced listing and captions */
    bool cooking;  /* the game's callbacks are not known, so each node is taken to have all that it could */
    bool analysed; /* the operations are only for check/analysis, and mark where each node is entered and left */
    uint64_t ports_resolved, parts_inlined;
    const char *last_file, *last_kept_file; /* most positions are in the file of the one before */
    scope root;
    scope foreign;          /* the keys of groups and other units, which have types here but no columns */
    name_table messages[2]; /* events, then questions */
    const instance **roots; /* of the main tree, then of the handlers and the answers */
    bool *faulty;           /* by instance: its lowering found an error */
    uint32_t node_count;
    instance **deferring; /* the nodes that have a deferral */
    variable **variables;
    node_info *nodes;
    const char **texts; /* of string constants; the first is "" */
    name_table text_numbers;
    struct builder *out;
} compiler;

/* ---- types.c ---- */

extern const larch_type_info larch_none_type, larch_double_type; /* the second exists only inside expressions */

#define PLAIN(name) larch_plain_type(LARCH_##name)

const larch_type_info *larch_list_type(compiler *c, const larch_type_info *item, uint32_t capacity);
const larch_type_info *larch_status_type(compiler *c);

/* Null for "any", and after reporting a name that the catalog lacks. */
const larch_type_info *larch_declared_type(compiler *c, const larch_port_def *def, position at);

/* A list's capacity aside. */
bool larch_same_type(const larch_type_info *a, const larch_type_info *b);

static inline bool is_number(const larch_type_info *type) {
    return type->type == LARCH_INT || type->type == LARCH_FLOAT;
}

/* Whether arithmetic takes it. */
static inline bool counts_as_number(const larch_type_info *type) {
    return is_number(type) || type->type == LARCH_BOOL || type->type == LARCH_ENUM;
}

const larch_member *larch_find_member(const larch_type_info *type, const char *name);

/* The same, in constant time however many members the type has. */
const larch_member *larch_look_up_member(compiler *c, const larch_type_info *type, const char *name);

typedef struct enum_constant {
    const larch_type_info *type;
    int32_t value;
    bool ambiguous; /* several enums have that name */
} enum_constant;

/* What `NAME` or `Enum.NAME` stands for; null if the expression is neither. */
const enum_constant *larch_find_constant(compiler *c, const expression *name);

/* The library's entry, else the files' own. */
const catalog_entry *larch_look_up(const compiler *c, catalog_section section, const char *name);

/* Memory that lasts as long as the program. */
NEVER_NULL void *larch_keep(compiler *c, const void *data, size_t size); /* zeroed if `data` is null */
NEVER_NULL const char *larch_keep_text(compiler *c, const char *text);   /* "" for null */
position larch_keep_position(compiler *c, position at);

/* The index of a string constant among the program's texts. */
uint32_t larch_text_number(compiler *c, const char *text);

/* ---- duties.c ---- */

/* Adds the trees that say by their top node what they are for, and makes trees of constant answers and of nothing. */
void larch_gather_duties(brain *model, const char *main_tree);

/* Makes the messages that are declared, and an instance of each handler and answer. */
void larch_declare_messages(compiler *c);
void larch_inline_duties(compiler *c);

static inline bool larch_is_lifecycle(const char *name, bool is_question) {
    return !is_question && (strcmp(name, "add") == 0 || strcmp(name, "remove") == 0);
}

/* What a B3Listen listens to. */
typedef enum tree_moment {
    MOMENT_BEFORE_TICK,
    MOMENT_AFTER_TICK,
    MOMENT_SUCCESS,
    MOMENT_FAILURE,
    MOMENT_INTERRUPTED,
    MOMENT_EVENT
} tree_moment;

/* If that is MOMENT_EVENT, `event` gets the event, or null after an error. */
tree_moment larch_listened_moment(compiler *c, const instance *listener, message_form **event);

/* One that nothing declares is made with no fields. */
message_form *larch_message(compiler *c, bool is_question, const char *name, position at);

/* ---- resolve.c ---- */

/* Scripts and ports are measured in parts, which bounds the work that inlining can multiply them into. */
enum { PARTS_PER_NODE = 16, LITERAL_BYTES_PER_PART = 8, NAME_BYTES_PER_PART = 64 };

static inline uint64_t most_parts(const compiler *c) {
    return (uint64_t)c->library->def.limits.nodes * PARTS_PER_NODE;
}

/* Null if the main tree cannot be inlined. */
const resolved_tree *larch_resolve(compiler *c);

/* For the end of a message; see model/spelling.h. */
const char *larch_suggest_tree(const compiler *c, const char *typed);

/* With stubs applied and kept in the program. Null if there is none of that name. */
const larch_function_def *larch_game_function(compiler *c, const char *name);
const larch_node_def *larch_bound_node(compiler *c, const larch_node_def *def);

static inline bool port_is(const larch_port_def *def, const char *role) {
    return def->type == LARCH_STRING && def->type_name && strcmp(def->type_name, role) == 0;
}

/* The node's port of that name, or null. */
const port_use *larch_port_named(const resolved_node *node, const char *name);

/* ---- captions.c ---- */

/* Null unless the program is traced. */
const node_caption *larch_caption(compiler *c, const resolved_node *node);
const node_caption *larch_top_caption(compiler *c, const tree *whole, const char *use);

/* ---- template.c ---- */

const expression *larch_fill_template(compiler *c, const resolved_node *node);

/* ---- inline.c ---- */

void larch_declare_keys(compiler *c);

/* `use` names what the tree is for, so that it can be found again after a reload. */
const instance *larch_inline(compiler *c, const resolved_tree *whole, scope *where, const char *use);

/* A name that lasts for one call, in a scope that only adds names. */
variable *larch_add_passing(compiler *c, scope *where, const char *name, position at);

/* The variable of `group.name`; null for any other expression. */
variable *larch_group_variable(compiler *c, const expression *code);

/* The variable of `entity.name`. */
variable *larch_foreign_variable(compiler *c, const char *name, position at);

/* The game's function that gives that property of an entity, or null. */
const larch_function_def *larch_property_function(compiler *c, const char *name);

/* The variable that a name means in that scope, made if need be. */
variable *larch_variable(compiler *c, scope *where, const char *name, position at);

/* The variable that an expression is, or null if it is anything but a plain key. */
variable *larch_variable_of(compiler *c, scope *where, const expression *code);

/* UnsetBlackboard does not follow a remapping. */
static inline bool larch_unset_reaches(const instance *node, const variable *key) {
    const scope *own = node->scope;
    while (own->caller && (!own->call || own->call->source->shares_keys) && own != key->scope) own = own->caller;
    return key->scope == own || *node->ports[0].code->text == '@';
}

/* ---- infer.c, lower/node.c, assemble.c ---- */

void larch_infer_types(compiler *c);
void larch_lower_brain(compiler *c, const instance *root);
void larch_assemble(compiler *c);

/* ---- assumptions.c ---- */

void larch_keep_assumptions(compiler *c);

/* ---- variant.c ---- */

/* Makes `c->program` a variant of `parent` with the brain's defaults. */
void larch_compile_variant(compiler *c, const larch_program *parent);

#endif
