/* The state of a running arena, and what its parts offer each other. */
#ifndef ARENA_GAME_H
#define ARENA_GAME_H

#include "arena.h"
#include "files.h"
#include "grid.h"
#include "rules.h"

/* Rounds up, so that nothing ends early. */
static inline frame_number frames_in(int32_t ms) {
    return ((frame_number)ms * FRAMES_A_SECOND + 999) / 1000;
}

/* ---- Actors: players, monsters and summons ---- */

typedef enum presence {
    VACANT,    /* its slot is free */
    HERE,      /* on the map, alive or as a corpse */
    ELSEWHERE, /* a player on another map */
    GONE       /* a player who is offline, or a monster that its spawn point has yet to replace */
} presence;

/* The kit's State, as the brain last reported it. Brains that report none stay IDLE. */
typedef enum state { IDLE, PATROL, CHASE, ATTACK, FLEE, EVADE, RETURN, DEAD, STATE_COUNT } state;

extern const char *const state_names[STATE_COUNT];

typedef struct walk {
    cell goal;
    trail path;
    int32_t progress; /* toward the next step, in sixtieths of it */
} walk;

enum { MOST_CONTRIBUTORS = 12 };

typedef struct contributor {
    larch_entity player;
    int64_t damage; /* 0 for one who only healed */
} contributor;

/* Who has a right to a monster's loot. */
typedef struct claim {
    larch_entity owner; /* 0 for nobody */
    frame_number until, first_blow;
    bool taken;
    int32_t count;
    contributor contributors[MOST_CONTRIBUTORS];
} claim;

/* How far a player is through its script. */
typedef struct role {
    frame_number script_began, next_blow, left_at, back_at;
    int32_t next_step;
    verb task;
    int32_t quarry_type, blows_left, threat;
    bool loots;
    larch_entity summon;
} role;

typedef struct actor {
    /* What brains ask about comes first, close together. */
    larch_entity id;
    cell at;
    presence presence;
    rank rank;
    int32_t hp, full_hp;
    larch_order order; /* 0 while it stands */
    int32_t casting;   /* the id of a skill, or 0 */
    larch_entity target;
    frame_number stunned_until, rooted_until, hidden_until;

    larch_order last_order_given;
    const monster_type *type; /* null for a player */
    const spawn_point *point; /* null unless it counts toward one */
    walk walk;
    cell facing;
    frame_number cast_lands_at, skill_ready_at[MOST_SKILLS], died_at;
    state state;
    larch_unit unit;
    larch_entity master;
    claim claim;
    role role;
} actor;

/* An id is the actor's slot counted from 1, plus this for each earlier occupant. So no id is used twice. */
enum { SLOTS = 1000000 };

/* ---- Between the game and the brains ---- */

typedef enum command_kind { MOVE, STOP, STRIKE, CAST, FACE, MEND, TELEPORT, REPORT } command_kind;

/* What a brain has asked of the game. */
typedef struct command {
    command_kind kind;
    larch_entity self, target;
    cell place;
    larch_order order;
    int32_t skill;
    float health;
    char remark[32];
    size_t number;
} command;

typedef enum news_kind { PROVOKED, TAUNTED, HEALING_SEEN } news_kind;

/* What the game has to tell a brain. */
typedef struct news {
    news_kind kind;
    larch_entity to, by, patient;
    int64_t amount;
} news;

/* ---- The whole ---- */

typedef struct counters {
    int64_t spawns, kills, frames_to_kill, skills, stuck, no_target, gold, items, player_deaths;
    int64_t entered[STATE_COUNT];
} counters;

#define LIST_OF(type)           \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* Adds an item to the end of a list, which may move. */
#define APPEND(list, ...)                                                                              \
    ((list).items = make_room((list).items, &(list).capacity, (list).count + 1, sizeof *(list).items), \
     (list).items[(list).count++] = (__VA_ARGS__))

typedef struct actor_label {
    char text[128];
} actor_label;

struct arena {
    arena_def def;
    watch watch;
    rules *rules;
    larch_host host;
    larch_library *library;
    larch_world *world;

    /* A save holds these and the world. */
    frame_number frame;
    uint64_t random;
    LIST_OF(actor) actors; /* the players come first, in the scene's order */
    LIST_OF(news) news;
    counters counters;

    /* These follow from the above, or are empty between frames. */
    grid grid;
    int32_t *population; /* of each spawn point, with the dead that it has yet to replace */
    size_t first_vacancy;
    LIST_OF(command) commands;
    pathfinder *pathfinder;
    actor_label last_label; /* lent to a recorder */
};

/* NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared */
#define EACH_ACTOR(name, a) \
    for (actor *name = (a)->actors.items; (name) < (a)->actors.items + (a)->actors.count; (name)++)
#define EACH_PLAYER(name, a) \
    for (actor *name = (a)->actors.items; (name) < (a)->actors.items + (a)->rules->players.count; (name)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Null if it is no more, and for 0. */
static inline actor *find_actor(const arena *a, larch_entity id) {
    size_t slot = (size_t)(id % SLOTS) - 1;
    actor *found = slot < a->actors.count ? &a->actors.items[slot] : NULL;
    return found && found->id == id && found->presence != VACANT ? found : NULL;
}

/* Alive and on the map. Takes null. */
static inline bool is_active(const actor *who) {
    return who && who->presence == HERE && who->hp > 0;
}

static inline bool is_wild(const actor *who) {
    return who->rank >= RANK_NORMAL;
}

static inline const player_def *player_def_of(const arena *a, const actor *player) {
    return &a->rules->players.rows[player - a->actors.items];
}

static inline const stats *stats_of(const arena *a, const actor *who) {
    return who->type ? &who->type->stats : &player_def_of(a, who)->stats;
}

static inline const char *name_of(const arena *a, const actor *who) {
    return who->type ? who->type->name : player_def_of(a, who)->name;
}

/* arena.c */
rules *read_watched_rules(arena *a);
void report_error(const arena *a, const char *file, const char *message);
uint32_t random_below(arena *a, uint32_t bound);

/* actors.c. Adding one may move the others in memory. */
actor *add_actor(arena *a, rank its_rank, cell at, int32_t hp); /* null if there are too many */
void set_presence(arena *a, actor *who, presence now);
void place_actor(arena *a, actor *who, cell at);

/* events.c */
#define ACTOR(key, a, who) ((event_field){key, name_of(a, who), (int64_t)(who)->id, .has_number = true})
#define ANNOUNCE(a, who, what, ...) announce(a, who, what, FIELDS(__VA_ARGS__))
void announce(const arena *a, const actor *who, const char *what, const event_field *fields); /* these may be null */

/* host.c, commands.c */
larch_host host_for(arena *a);
void carry_out_commands(arena *a);

/* walking.c */
void start_walking(actor *who, larch_order order, cell goal);
void walk_on(arena *a, actor *who);

/* combat.c */
void strike(arena *a, actor *attacker, actor *victim, int32_t extra_threat);
void start_casting(arena *a, actor *caster, int32_t skill_id, actor *target);
void cast_on(arena *a, actor *caster);
void heal_player(arena *a, actor *healer, actor *patient, int32_t amount);
int32_t restore_health(actor *who, int64_t amount); /* gives what it lacked of that */

/* players.c */
void add_players(arena *a);
void play_scripts(arena *a);

/* spawning.c */
settings keys_for(const actor *monster); /* from its type, its spawn point and its master; free the rows */
void spawn_summon(arena *a, larch_entity master, const monster_type *type);
void remove_monster(arena *a, actor *monster);
void age_corpse(arena *a, actor *monster);
void fill_spawn_points(arena *a);
void count_populations(arena *a);

/* loot.c */
void credit_damage(arena *a, actor *monster, const actor *attacker, int32_t damage);
void credit_healing(actor *monster, const actor *healer, const actor *patient);
void settle_claim(arena *a, actor *corpse);
void review_claim(arena *a, actor *monster);
bool may_loot(const arena *a, const actor *player, const actor *corpse);
void take_loot(arena *a, const actor *player, actor *corpse);

/* save.c, reload.c */
bool resume(arena *a);
uint64_t fingerprint_of(const rules *r); /* of what cannot change in a running game: the map, and who the players are */

#endif
