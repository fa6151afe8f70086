/* A scene's players and their scripts. */
#include "readers.h"

#include <string.h>

static const char *const verb_names[VERB_COUNT] = {"stop", "move", "attack", "loot",  "heal",   "taunt",
                                                   "stun", "root", "hide",   "leave", "summon", "dismiss"};

static size_t find_player(const rules *r, const char *name) {
    size_t index = 0;
    while (index < r->players.count && strcmp(r->players.rows[index].name, name) != 0) index++;
    return index;
}

static size_t read_patient(element e, const rules *r, const player_def *healer) {
    const char *name = read_text(e, "player", healer->name);
    size_t index = find_player(r, name);
    if (index == r->players.count) complain(e.file, line_of(e, "player"), "there is no player named '%s'", name);
    return index;
}

static int32_t read_monster_name(element e, const rules *r, bool required) {
    const char *name = read_text(e, "monster", required ? NULL : "");
    if (!*name || !r->monsters.rows) return 0;
    for (size_t i = 0; i < r->monsters.count; i++)
        if (strcmp(r->monsters.rows[i].name, name) == 0) return r->monsters.rows[i].row.id;
    complain(e.file, line_of(e, "monster"), "there is no monster named '%s'", name);
    return 0;
}

static void read_arguments(element e, const rules *r, const player_def *player, script_step *step) {
    switch (step->verb) {
    case VERB_MOVE: step->place = read_walkable_cell(e, &r->map); break;
    case VERB_ATTACK:
        step->monster_id = read_monster_name(e, r, false);
        step->blows = read_amount(e, "blows", 0);
        step->threat = read_amount(e, "threat", 0);
        step->loots = read_flag(e, "loot", true);
        break;
    case VERB_HEAL:
        step->patient = read_patient(e, r, player);
        step->amount = read_amount(e, "amount", REQUIRED);
        break;
    case VERB_TAUNT: step->monster_id = read_monster_name(e, r, false); break;
    case VERB_STUN:
    case VERB_ROOT:
        step->monster_id = read_monster_name(e, r, false);
        step->duration = read_amount(e, "for", REQUIRED);
        break;
    case VERB_LEAVE:
        step->offline = read_flag(e, "offline", false);
        step->duration = read_amount(e, "for", LARGEST_NUMBER);
        break;
    case VERB_HIDE: step->duration = read_amount(e, "for", LARGEST_NUMBER); break;
    case VERB_SUMMON: step->monster_id = read_monster_name(e, r, true); break;
    default: break;
    }
}

static void read_step(element e, const rules *r, player_def *player) {
    script_step step = {VERB_STOP};
    while (step.verb < VERB_COUNT && !xmlStrEqual(e.node->name, BAD_CAST verb_names[step.verb])) step.verb++;
    if (step.verb == VERB_COUNT) {
        complain(e.file, line_of(e, NULL), "<%s> is nothing that a player can do", e.node->name);
        pass_over(e);
        return;
    }
    int32_t previous = player->script.count ? player->script.rows[player->script.count - 1].at : 0;
    step.at = read_amount(e, "at", previous);
    if (step.at < previous)
        complain(e.file, line_of(e, "at"), "steps must be in order of time, but %d comes after %d", step.at, previous);
    if (player->repeat && step.at >= player->repeat)
        complain(e.file, line_of(e, "at"), "the script starts over at %d, before this step", player->repeat);
    read_arguments(e, r, player, &step);
    player->script.rows[player->script.count++] = step;
}

static player_def read_player(element e, const rules *r) {
    player_def player = {read_text(e, "name", NULL)};
    if (*player.name && find_player(r, player.name) < r->players.count)
        complain(e.file, line_of(e, "name"), "there is already a player named '%s'", player.name);
    player.start = read_walkable_cell(e, &r->map);
    player.stats = read_stats(e);
    player.attack_range = read_number(e, "attack_range", 0, FARTHEST, 1);
    player.attack_interval = read_amount(e, "attack_interval", 1000);
    player.party = read_amount(e, "party", 0);
    player.repeat = read_amount(e, "repeat", 0);
    return player;
}

void read_players(element scene, rules *r) {
    if (count_children(scene, "player") > MOST_PLAYERS)
        complain(scene.file, line_of(scene, NULL), "a scene may have %d players at most", MOST_PLAYERS);
    RESERVE_ROWS(r->players, scene, "player");
    EACH_CHILD (e, scene, "player") {
        player_def player = read_player(e, r);
        r->players.rows[r->players.count++] = player;
    }
    /* Scripts come second, because they may name later players. */
    player_def *player = r->players.rows;
    EACH_CHILD (e, scene, "player") {
        RESERVE_ROWS(player->script, e, NULL);
        EACH_CHILD (child, e, NULL) read_step(child, r, player);
        player++;
    }
}
