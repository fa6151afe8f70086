#include "game.h"

enum { FIRST_HAND = 4, CAPTAINS_EXTRA_LIFE = 1 };

/* Takes a random one out of the first `*count` lots. */
static int draw_lot(game *g, int *lots, int *count) {
    uint32_t index = random_draw(&g->random, (uint32_t)*count);
    int drawn = lots[index];
    lots[index] = lots[--*count];
    return drawn;
}

static void seat_players(game *g, const game_def *def) {
    int roles[] = {MATE, MUTINEER, MUTINEER, STOWAWAY}, roles_left = SEAT_COUNT - 1;
    int cast[MAX_CHARACTERS] = {0}, cast_left = g->box->cast_count;
    for (int i = 0; i < cast_left; i++) cast[i] = i;

    for (int seat = 0; seat < SEAT_COUNT; seat++) {
        player *p = &g->players[seat];
        p->role = seat == CAPTAIN_SEAT ? CAPTAIN : (player_role)draw_lot(g, roles, &roles_left);
        p->character = def->characters[seat] ? def->characters[seat] : &g->box->cast[draw_lot(g, cast, &cast_left)];
        p->life = p->max_life = p->character->max_life + (p->role == CAPTAIN ? CAPTAINS_EXTRA_LIFE : 0);
        const larch_program *brain = def->plays_at_random[seat] ? g->box->random_brain : p->character->brain;
        p->mind = larch_spawn(g->world, &(larch_unit_def){.program = brain, .on_demand = true, .user = (uint64_t)seat});
        LOG_EVENT(g->events, "seat", NUMBER("player", seat), TEXT("character", p->character->name),
                  TEXT("role", role_names[p->role]));
        draw(g, seat, FIRST_HAND);
    }
}

bool start_game(game *g, const game_def *def) {
    *g = (game){.box = def->box, .events = def->events, .random = random_start(def->seed, 0), .round = 1};
    g->world = larch_world_create(&(larch_world_def){.seed = def->seed});
    if (!g->world) return false;
    g->deck = g->box->deck;
    shuffle(&g->deck, &g->random);
    seat_players(g, def);
    return larch_world_unit_count(g->world) == SEAT_COUNT;
}

void end_game(game *g) {
    larch_world_destroy(g->world);
}

bool is_over(const game *g) {
    return g->winner != SECRET || g->broken || g->round > MAX_ROUNDS;
}

bool has_won(const game *g, int seat) {
    player_role role = g->players[seat].role;
    return g->winner == (role == MATE ? CAPTAIN : role);
}

int count_in_play(const game *g, player_role role) {
    int count = 0;
    for (int seat = 0; seat < SEAT_COUNT; seat++) count += g->players[seat].role == role && !g->players[seat].out;
    return count;
}

player_role role_as_seen_by(const game *g, int viewer, int seat) {
    const player *p = &g->players[seat];
    return seat == viewer || p->role == CAPTAIN || p->out ? p->role : SECRET;
}

static seat_list going_round(const game *g, int first, int seat_count) {
    seat_list list = {0};
    for (int step = 0; step < seat_count; step++) {
        int seat = (first + step) % SEAT_COUNT;
        if (!g->players[seat].out) list.seats[list.count++] = seat;
    }
    return list;
}

seat_list everyone_from(const game *g, int first) {
    return going_round(g, first, SEAT_COUNT);
}

seat_list everyone_but(const game *g, int seat) {
    return going_round(g, seat + 1, SEAT_COUNT - 1);
}

pile turn_up(game *g, int count) {
    pile turned = {0};
    while (turned.count < count && g->deck.count + g->discards.count > 0) {
        if (!g->deck.count) {
            move_all_cards(&g->discards, &g->deck);
            shuffle(&g->deck, &g->random);
        }
        put_card(&turned, take_card(&g->deck, g->deck.count - 1));
    }
    return turned;
}

void draw(game *g, int seat, int count) {
    pile drawn = turn_up(g, count);
    for (int i = 0; i < drawn.count; i++) receive(g, seat, drawn.cards[i]);
}

void receive(game *g, int seat, card gained) {
    pile *hand = &g->players[seat].hand;
    put_card(hand->count < MAX_HAND ? hand : &g->discards, gained);
}

card discard(game *g, int seat, int index) {
    card spent = take_card(&g->players[seat].hand, index);
    put_card(&g->discards, spent);
    return spent;
}
