#include "catalog.h"

#include "moves.h"

/* The records and lists below are laid over C's ints and enums. */
_Static_assert(sizeof(int) == sizeof(int32_t) && sizeof(card_kind) == sizeof(int32_t), "Larch's ints have 32 bits");

#define MEMBERS(...) ((const larch_field_def[]){__VA_ARGS__, {0}})
#define ENUM(name) LARCH_ENUM, .type_name = (name)
#define LIST_OF(record) LARCH_RECORD, .type_name = (record), .list = true
#define COUNT(array) (sizeof(array) / sizeof *(array))

static bool define_enum(larch_library *library, const char *name, const char *const *names) {
    larch_constant_def constants[KIND_COUNT + 1] = {0}; /* Kind is the longest */
    for (int i = 0; names[i]; i++) constants[i] = (larch_constant_def){names[i], i};
    return larch_define_enum(library, &(larch_enum_def){name, constants});
}

static bool define_records(larch_library *library) {
    const larch_record_def records[] = {
        {"Card", MEMBERS({"kind", ENUM("Kind")}, {"suit", ENUM("Suit")}, {"rank", LARCH_INT}),
         "Face down, it is of ANY_KIND and ANY_SUIT."},
        {"Move",
         MEMBERS({"id", LARCH_INT}, {"card", LARCH_INT}, {"kind", ENUM("Kind")}, {"target", LARCH_INT},
                 {"converted", LARCH_BOOL}),
         "Using hand[card] as `kind` on the seat `target`. `id` is its index in `moves`."},
        {"Seat",
         MEMBERS({"role", ENUM("Role")}, {"life", LARCH_INT}, {"max_life", LARCH_INT}, {"cards", LARCH_INT},
                 {"taunt", LARCH_INT}, {"liked_suit", ENUM("Suit")}, {"liked_kind", ENUM("Kind")}),
         "What can be seen of a player."},
        {"Conversion",
         MEMBERS({"suit", ENUM("Suit")}, {"kind", ENUM("Kind")}, {"as", ENUM("Kind")}, {"locked", LARCH_BOOL}),
         "Cards of that suit and kind may be used as another kind. If locked, they are that kind and no other."},
    };
    for (size_t i = 0; i < COUNT(records); i++)
        if (!larch_define_record(library, &records[i])) return false;
    return true;
}

static const larch_key_def keys[] = {
    {"max_life", LARCH_INT, .default_value = "4", .description = "Character: life at the start."},
    {"taunt", LARCH_INT, .default_value = "0", .description = "Character: how much it draws its enemies' attacks."},
    {"liked_suit", ENUM("Suit"), .default_value = "ANY_SUIT", .description = "Character: a suit that it needs."},
    {"liked_kind", ENUM("Kind"), .default_value = "ANY_KIND", .description = "Character: a kind that it needs."},
    {"skills", ENUM("Skill"), .list = true, .description = "Character: its triggered skills."},
    {"conversions", LIST_OF("Conversion"), .capacity = MAX_CONVERSIONS,
     .description = "Character: the cards that it treats as others."},
    {"me", LARCH_INT, .default_value = "0", .description = "Sensed: this player's seat. The captain's is 0."},
    {"seats", LIST_OF("Seat"), .capacity = SEAT_COUNT, .description = "Sensed: every player."},
    {"hand", LIST_OF("Card"), .description = "Sensed: this player's cards."},
    {"players_left", LARCH_INT, .default_value = "5", .description = "Sensed."},
    {"mutineers_left", LARCH_INT, .default_value = "2", .description = "Sensed."},
};

static bool define_questions(larch_library *library) {
    const larch_field_def other = {"other", LARCH_INT, .description = "The seat of the other player concerned."},
                          cards = {"cards", LIST_OF("Card")}, moves = {"moves", LIST_OF("Move"), .capacity = MAX_MOVES},
                          candidates = {"candidates", LARCH_INT, .list = true, .description = "Seats."},
                          refusable = {"refusable", LARCH_BOOL},
                          pick = {"pick", LARCH_INT, LARCH_OUT, .description = "An index, or -1 to refuse."},
                          seat = {"seat", LARCH_INT, LARCH_OUT};
    const larch_question_def questions[] = {
        {"invoke_skill", MEMBERS(other, {"frequent", LARCH_BOOL}, {"invoke", LARCH_BOOL, LARCH_OUT}),
         "Use the skill now? A frequent one has no drawback."},
        {"use_card", MEMBERS(moves, pick), "Use a card for its effect? The play phase is the topic `turn`."},
        {"play_card", MEMBERS(other, moves, pick), "Play a card in reply to another?"},
        {"choose_option",
         MEMBERS({"options", ENUM("Option"), .list = true}, {"preset", ENUM("Option"), .optional = true},
                 {"option", ENUM("Option"), .direction = LARCH_OUT}),
         "Which of a skill's options? The skill may have a preset."},
        {"choose_player", MEMBERS(candidates, seat), "Which player?"},
        {"choose_card", MEMBERS(other, cards, pick), "Which of another player's cards? Those in hand are face down."},
        {"pick_from_spread", MEMBERS(cards, refusable, pick), "Which of the cards that lie face up?"},
        {"show_card", MEMBERS(other, cards, pick), "Which card to show?"},
        {"name_suit",
         MEMBERS(other, {"suits", ENUM("Suit"), .list = true}, {"suit", ENUM("Suit"), .direction = LARCH_OUT}),
         "Which suit?"},
        {"give_card", MEMBERS(cards, candidates, pick, seat), "Give which card to whom? Refusing keeps the rest."},
        {"point_duel", MEMBERS(other, cards, pick), "Which card to stake? The higher rank wins."},
        {"discard", MEMBERS(cards, refusable, pick), "Which card to throw away?"},
    };
    for (size_t i = 0; i < COUNT(questions); i++)
        if (!larch_define_question(library, &questions[i])) return false;
    return true;
}

bool define_card_table(larch_library *library) {
    bool defined = define_enum(library, "Kind", kind_names) && define_enum(library, "Suit", suit_names) &&
                   define_enum(library, "Role", role_names) && define_enum(library, "Skill", skill_names) &&
                   define_enum(library, "Option", option_names) && define_records(library);
    for (size_t i = 0; defined && i < COUNT(keys); i++) defined = larch_define_key(library, &keys[i]);
    const larch_event_def deed = {"deed", MEMBERS({"actor", LARCH_INT}, {"target", LARCH_INT}, {"kind", ENUM("Kind")}),
                                  "One player did to another what a card of that kind does, in sight of all."};
    return defined && larch_define_event(library, &deed) && define_questions(library);
}
