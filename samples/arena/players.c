/* Players follow their scripts. They have no brains. */
#include "game.h"

enum { PLAYER_SIGHT = 32, LOOK_EVERY_FRAMES = 15, PLAYERS_ORDER = 1 };

void add_players(arena *a) {
    for (size_t i = 0; i < a->rules->players.count; i++) {
        const player_def *def = &a->rules->players.rows[i];
        const actor *player = add_actor(a, RANK_PLAYER, def->start, def->stats.hp);
        ANNOUNCE(a, player, "spawn", TEXT("rank", rank_names[RANK_PLAYER]), NUMBER("level", def->stats.level),
                 NUMBER("x", def->start.x), NUMBER("y", def->start.y));
    }
}

/* ---- Looking around ---- */

typedef struct lookout {
    const arena *arena;
    const actor *player;
    bool for_loot;
    int32_t monster_id; /* 0 for any wild one */
    actor *nearest;
} lookout;

static bool is_wanted(const lookout *l, const actor *who) {
    if (l->for_loot) return may_loot(l->arena, l->player, who);
    return is_active(who) && (l->monster_id ? who->type && who->type->row.id == l->monster_id : is_wild(who));
}

static void consider(void *context, larch_entity id) {
    lookout *l = context;
    actor *who = find_actor(l->arena, id);
    if (!is_wanted(l, who)) return;
    int32_t nearer_by =
        l->nearest ? cells_between(l->player->at, l->nearest->at) - cells_between(l->player->at, who->at) : 1;
    if (nearer_by > 0 || (nearer_by == 0 && id < l->nearest->id)) l->nearest = who;
}

static actor *look_for(lookout l) {
    grid_search(&l.arena->grid, l.player->at, PLAYER_SIGHT, consider, &l);
    return l.nearest;
}

/* ---- Tasks ---- */

static void set_task(actor *player, verb task) {
    player->role.task = task;
    player->order = 0;
    player->target = 0;
}

/* True once it is there. */
static bool close_in(const arena *a, actor *player, cell goal, int32_t range) {
    bool there = cells_between(player->at, goal) <= range;
    bool heading_there = player->order && cells_between(player->walk.goal, goal) == 0;
    if (there)
        player->order = 0;
    else if (!heading_there && (player->order || a->frame % LOOK_EVERY_FRAMES == 0))
        start_walking(player, PLAYERS_ORDER, goal);
    return there;
}

static void go_on_looting(arena *a, actor *player) {
    actor *corpse = find_actor(a, player->target);
    if (!may_loot(a, player, corpse)) {
        set_task(player, VERB_STOP);
    } else if (close_in(a, player, corpse->at, 1)) {
        take_loot(a, player, corpse);
        set_task(player, VERB_STOP);
    }
}

/* With nothing in sight it waits for something to come. */
static void go_on_attacking(arena *a, actor *player) {
    role *r = &player->role;
    const player_def *def = player_def_of(a, player);
    actor *quarry = find_actor(a, player->target);
    if (!player->target) {
        if (a->frame % LOOK_EVERY_FRAMES == 0) quarry = look_for((lookout){a, player, .monster_id = r->quarry_type});
        if (quarry) player->target = quarry->id;
    } else if (!is_active(quarry) && r->loots) {
        r->task = VERB_LOOT;
    } else if (!is_active(quarry)) {
        set_task(player, VERB_STOP);
    } else if (close_in(a, player, quarry->at, def->attack_range) && a->frame >= r->next_blow) {
        r->next_blow = a->frame + frames_in(def->attack_interval);
        strike(a, player, quarry, r->threat);
        if (r->blows_left && --r->blows_left == 0 && quarry->hp) set_task(player, VERB_STOP);
    }
}

/* ---- Steps ---- */

static void begin_task(arena *a, actor *player, const script_step *step) {
    set_task(player, step->verb);
    if (step->verb == VERB_MOVE) start_walking(player, PLAYERS_ORDER, step->place);
    if (step->verb != VERB_ATTACK && step->verb != VERB_LOOT) return;
    const actor *aim = look_for((lookout){a, player, step->verb == VERB_LOOT, step->monster_id});
    player->target = aim ? aim->id : 0;
    player->role.quarry_type = step->monster_id;
    player->role.blows_left = step->blows;
    player->role.threat = step->threat;
    player->role.loots = step->loots;
}

static void afflict(arena *a, const actor *player, const script_step *step) {
    actor *victim = look_for((lookout){a, player, .monster_id = step->monster_id});
    if (!victim) return;
    if (step->verb == VERB_TAUNT)
        APPEND(a->news, (news){TAUNTED, victim->id, player->id});
    else
        *(step->verb == VERB_STUN ? &victim->stunned_until : &victim->rooted_until) =
            a->frame + frames_in(step->duration);
}

/* Its summon hides with it. */
static void hide(const arena *a, actor *player, int32_t duration) {
    actor *summon = find_actor(a, player->role.summon);
    player->hidden_until = a->frame + frames_in(duration);
    if (summon) summon->hidden_until = player->hidden_until;
}

static void leave(arena *a, actor *player, const script_step *step) {
    set_task(player, VERB_STOP);
    set_presence(a, player, step->offline ? GONE : ELSEWHERE);
    player->role.left_at = a->frame;
    player->role.back_at = a->frame + frames_in(step->duration);
    announce(a, player, "leave", NULL);
}

static void dismiss(arena *a, const actor *player) {
    actor *summon = find_actor(a, player->role.summon);
    if (summon) remove_monster(a, summon);
}

static void take_step(arena *a, actor *player, const script_step *step) {
    switch (step->verb) {
    case VERB_HEAL: heal_player(a, player, &a->actors.items[step->patient], step->amount); break;
    case VERB_TAUNT:
    case VERB_STUN:
    case VERB_ROOT: afflict(a, player, step); break;
    case VERB_HIDE: hide(a, player, step->duration); break;
    case VERB_LEAVE: leave(a, player, step); break;
    case VERB_DISMISS: dismiss(a, player); break;
    case VERB_SUMMON:
        dismiss(a, player);
        spawn_summon(a, player->id, FIND_ROW(a->rules->monsters, step->monster_id));
        break;
    default: begin_task(a, player, step);
    }
}

/* Null if none is due. */
static const script_step *next_due_step(const arena *a, actor *player) {
    const player_def *def = player_def_of(a, player);
    role *r = &player->role;
    if ((size_t)r->next_step >= def->script.count && def->repeat &&
        a->frame - r->script_began >= frames_in(def->repeat)) {
        r->script_began = a->frame;
        r->next_step = 0;
    }
    if ((size_t)r->next_step >= def->script.count) return NULL;
    const script_step *step = &def->script.rows[r->next_step];
    if (a->frame - r->script_began < frames_in(step->at)) return NULL;
    r->next_step++;
    return step;
}

/* Steps that come due while it is dead or away are skipped. */
static void play_script(arena *a, size_t index) {
    actor *player = &a->actors.items[index];
    if (player->presence != HERE && a->frame >= player->role.back_at) {
        set_presence(a, player, HERE);
        announce(a, player, "enter", NULL);
    }
    for (const script_step *step; (step = next_due_step(a, player));) {
        if (is_active(player)) take_step(a, player, step);
        player = &a->actors.items[index]; /* a summon may have moved it */
    }
    if (!is_active(player) || a->frame < player->stunned_until) return;
    if (player->role.task == VERB_ATTACK) go_on_attacking(a, player);
    if (player->role.task == VERB_LOOT) go_on_looting(a, player);
}

void play_scripts(arena *a) {
    for (size_t i = 0; i < a->rules->players.count; i++) play_script(a, i);
}
