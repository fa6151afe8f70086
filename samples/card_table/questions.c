#include "questions.h"

#include "catalog.h"

/* One question on its way to a player and back. */
typedef struct exchange {
    game *game;
    int seat;
    const char *kind, *topic;
    larch_setting given[3], answers[2];
    size_t given_count, answer_count;
} exchange;

static larch_setting setting(const char *name, larch_value value) {
    return (larch_setting){larch_key_named(name), value};
}

static larch_value cards_value(const pile *cards) {
    return larch_list_value(cards->cards, (size_t)cards->count, sizeof(card));
}

static larch_value moves_value(const move_list *list) {
    return larch_list_value(list->moves, (size_t)list->count, sizeof(move));
}

static larch_value seats_value(const seat_list *list) {
    return larch_list_value(list->seats, (size_t)list->count, sizeof(int));
}

/* A brain gets only what its player could see, and its main tree then works out who is friend and who is enemy. */
static void show_table(game *g, int viewer) {
    seat_view seats[SEAT_COUNT];
    for (int seat = 0; seat < SEAT_COUNT; seat++) {
        const player *p = &g->players[seat];
        seats[seat] = (seat_view){.role = role_as_seen_by(g, viewer, seat),
                                  .life = p->life,
                                  .max_life = p->max_life,
                                  .cards = p->hand.count,
                                  .taunt = p->character->taunt,
                                  .liked_suit = p->character->liked_suit,
                                  .liked_kind = p->character->liked_kind};
    }
    pile hand = hand_as_held(&g->players[viewer]);
    larch_unit mind = g->players[viewer].mind;
    larch_set(g->world, mind, larch_key_named("seats"), larch_list_value(seats, SEAT_COUNT, sizeof *seats));
    larch_set(g->world, mind, larch_key_named("hand"), cards_value(&hand));
    larch_set_int(g->world, mind, larch_key_named("me"), viewer);
    larch_set_int(g->world, mind, larch_key_named("players_left"), everyone_from(g, viewer).count);
    larch_set_int(g->world, mind, larch_key_named("mutineers_left"), count_in_play(g, MUTINEER));
    larch_tick(g->world, mind);
}

static void tell(exchange *e, const char *field, larch_value value) {
    e->given[e->given_count++] = setting(field, value);
}

static void expect(exchange *e, const char *field) {
    e->answers[e->answer_count++] = setting(field, larch_none_value());
}

enum { QUESTION_US = 100000 };

/* Gives the first of the expected fields. */
static larch_value ask(exchange *e) {
    static const char *const answerers[] = {"nobody", "topic_tree", "topic_constant", "default_tree",
                                            "default_constant"};
    game *g = e->game;
    larch_world_step(g->world,
                     QUESTION_US); /* it ticks nobody, but gives each question its own moment in a recording */
    show_table(g, e->seat);
    larch_question question = {e->kind, e->topic, e->given, e->given_count, e->answers, e->answer_count};
    g->last_answerer = larch_ask(g->world, g->players[e->seat].mind, &question);
    LOG_EVENT(g->events, "question", NUMBER("player", e->seat), TEXT("kind", e->kind), TEXT("topic", e->topic),
              TEXT("by", answerers[g->last_answerer]));
    return e->answers[0].value;
}

static void reject_answer(const exchange *e) {
    game *g = e->game;
    char message[160];
    (void)snprintf(message, sizeof message, "no legal answer to %s on the topic %s", e->kind, e->topic);
    const char *file = larch_describe(larch_unit_program(g->world, g->players[e->seat].mind))->file;
    g->box->report(g->box->context, &(larch_diagnostic){LARCH_FAULT, file, .code = "illegal", .message = message});
    g->broken = true;
}

static int one_of(const exchange *e, larch_value answer, const int *allowed, int count) {
    for (int i = 0; i < count; i++)
        if (answer.type != LARCH_NONE && answer.as.integer == allowed[i]) return allowed[i];
    reject_answer(e);
    return allowed[0];
}

static int legal_pick(const exchange *e, larch_value answer, int count, bool refusable) {
    int lowest = refusable ? REFUSED : 0;
    if (answer.type != LARCH_NONE && answer.as.integer >= lowest && answer.as.integer < count) return answer.as.integer;
    reject_answer(e);
    return lowest;
}

static int ask_for_pick(exchange *e, const char *field, larch_value list, bool refusable) {
    if (refusable && (!list.as.list.count || is_over(e->game))) return REFUSED;
    tell(e, field, list);
    expect(e, "pick");
    return legal_pick(e, ask(e), (int)list.as.list.count, refusable);
}

bool ask_invoke_skill(game *g, int seat, const char *topic, int other, bool frequent) {
    if (is_over(g)) return false;
    exchange e = {g, seat, "invoke_skill", topic};
    tell(&e, "other", larch_int_value(other));
    tell(&e, "frequent", larch_bool_value(frequent));
    expect(&e, "invoke");
    larch_value answer = ask(&e);
    if (answer.type != LARCH_NONE) return answer.as.boolean;
    reject_answer(&e);
    return false;
}

option ask_choose_option(game *g, int seat, const char *topic, option first, option second, int preset) {
    exchange e = {g, seat, "choose_option", topic};
    const int options[] = {(int)first, (int)second};
    tell(&e, "options", larch_list_value(options, 2, sizeof *options));
    if (preset != NO_PRESET) tell(&e, "preset", larch_enum_value(preset));
    expect(&e, "option");
    return (option)one_of(&e, ask(&e), options, 2);
}

int ask_choose_player(game *g, int seat, const char *topic, const seat_list *candidates) {
    exchange e = {g, seat, "choose_player", topic};
    tell(&e, "candidates", seats_value(candidates));
    expect(&e, "seat");
    return one_of(&e, ask(&e), candidates->seats, candidates->count);
}

card_suit ask_name_suit(game *g, int seat, const char *topic, int other) {
    static const int suits[] = {ANCHORS, BELLS, COINS, DAGGERS};
    exchange e = {g, seat, "name_suit", topic};
    tell(&e, "other", larch_int_value(other));
    tell(&e, "suits", larch_list_value(suits, SUIT_COUNT - ANCHORS, sizeof *suits));
    expect(&e, "suit");
    return (card_suit)one_of(&e, ask(&e), suits, SUIT_COUNT - ANCHORS);
}

int ask_use_card(game *g, int seat, const char *topic, const move_list *moves) {
    exchange e = {g, seat, "use_card", topic};
    return ask_for_pick(&e, "moves", moves_value(moves), true);
}

int ask_play_card(game *g, int seat, const char *topic, int other, const move_list *moves) {
    exchange e = {g, seat, "play_card", topic};
    tell(&e, "other", larch_int_value(other));
    return ask_for_pick(&e, "moves", moves_value(moves), true);
}

int ask_choose_card(game *g, int seat, const char *topic, int other, const pile *cards) {
    exchange e = {g, seat, "choose_card", topic};
    tell(&e, "other", larch_int_value(other));
    return ask_for_pick(&e, "cards", cards_value(cards), false);
}

int ask_pick_from_spread(game *g, int seat, const char *topic, const pile *cards, bool refusable) {
    exchange e = {g, seat, "pick_from_spread", topic};
    tell(&e, "refusable", larch_bool_value(refusable));
    return ask_for_pick(&e, "cards", cards_value(cards), refusable);
}

int ask_give_card(game *g, int seat, const char *topic, const pile *cards, int *receiver) {
    exchange e = {g, seat, "give_card", topic};
    seat_list others = everyone_but(g, seat);
    tell(&e, "cards", cards_value(cards));
    tell(&e, "candidates", seats_value(&others));
    expect(&e, "pick");
    expect(&e, "seat");
    int pick = legal_pick(&e, ask(&e), cards->count, true);
    if (pick != REFUSED) *receiver = one_of(&e, e.answers[1].value, others.seats, others.count);
    return pick;
}

static int ask_for_own_card(exchange *e, int other) {
    pile hand = hand_as_held(&e->game->players[e->seat]);
    tell(e, "other", larch_int_value(other));
    return ask_for_pick(e, "cards", cards_value(&hand), false);
}

int ask_show_card(game *g, int seat, const char *topic, int other) {
    return ask_for_own_card(&(exchange){g, seat, "show_card", topic}, other);
}

int ask_point_duel(game *g, int seat, const char *topic, int other) {
    return ask_for_own_card(&(exchange){g, seat, "point_duel", topic}, other);
}

int ask_discard(game *g, int seat, const char *topic, card_suit suit) {
    pile hand = hand_as_held(&g->players[seat]), fitting = {0};
    int place_in_hand[MAX_HAND] = {0};
    for (int i = 0; i < hand.count; i++) {
        if (suit != ANY_SUIT && hand.cards[i].suit != suit) continue;
        place_in_hand[fitting.count] = i;
        put_card(&fitting, hand.cards[i]);
    }
    exchange e = {g, seat, "discard", topic};
    bool refusable = suit != ANY_SUIT;
    tell(&e, "refusable", larch_bool_value(refusable));
    int pick = ask_for_pick(&e, "cards", cards_value(&fitting), refusable);
    return pick == REFUSED ? REFUSED : place_in_hand[pick];
}

void announce_deed(game *g, int actor, int target, card_kind kind) {
    if (actor == target) return;
    const larch_setting deed[] = {setting("actor", larch_int_value(actor)), setting("target", larch_int_value(target)),
                                  setting("kind", larch_enum_value((int32_t)kind))};
    for (int seat = 0; seat < SEAT_COUNT; seat++) larch_send(g->world, g->players[seat].mind, "deed", deed, 3);
}
