/* Reads the list of sound cues in a film's JSON file. */
#include "formats/cues.h"

#include "formats/json_fields.h"

#define MAX_TIME_S 1e6

static const tl_keyword sounds[] = {
    [TL_MUSIC] = {"music", "song"},      [TL_SIREN] = {"siren", "alarm"},
    [TL_SHATTER] = {"glass", "shatter"}, [TL_THUD] = {"thud", "impact"},
    [TL_BEEP] = {"beep", "click"},       [TL_WHOOSH] = {"whoosh", "wind"},
};

static const tl_keyword moods[] = {
    [TL_CALM] = {"calm", "quiet"},
    [TL_TENSE] = {"tense", "suspense"},
    [TL_CHASE] = {"chase", "action"},
    [TL_SOAR] = {"soar", "epic"},
};

/* Reads a number within a range. `value` is NULL if the key is absent, and `number` then keeps its
 * default. */
static bool read_number(const tl_json_value *value, double minimum, double maximum,
                        const char *expected, double *number, tl_error *error) {
    if (!value)
        return true;
    if (value->type != TL_JSON_NUMBER || value->number < minimum || value->number > maximum)
        return tl_json_refuse(value, expected, error);
    *number = value->number;
    return true;
}

static bool read_cue(const tl_json_value *object, tl_cue *cue, tl_error *error) {
    enum { SOUND, MOOD, AT, UNTIL, GAIN, PAN, KEYS };
    static const tl_keyword keys[KEYS] = {{"sound", "type"},  {"mood", "style"},
                                          {"at", "from"},     {"until", "end"},
                                          {"gain", "volume"}, {"pan", "balance"}};
    const tl_json_value *members[KEYS] = {0};
    if (object->type != TL_JSON_OBJECT)
        return tl_json_refuse(object, "a cue, such as {\"sound\": \"siren\", \"at\": 2}", error);
    if (!tl_match_members(object, keys, KEYS, members, error))
        return false;
    if (!members[SOUND])
        return tl_fail(error,
                       "line %d: this cue has no sound. Add one, as in \"sound\": \"siren\".",
                       object->line);
    static const char word[] = "a word in double quotes";
    static const char seconds[] = "seconds of world time, within ±1e6";
    int sound = 0;
    int mood = TL_CALM;
    *cue = (tl_cue){.until = INFINITY, .gain = 1};
    if (!tl_read_keyword(members[SOUND], "sound", word, sounds, TL_COUNT(sounds), &sound, error) ||
        !tl_read_keyword(members[MOOD], "mood", word, moods, TL_COUNT(moods), &mood, error) ||
        !read_number(members[AT], -MAX_TIME_S, MAX_TIME_S, seconds, &cue->at, error) ||
        !read_number(members[UNTIL], -MAX_TIME_S, MAX_TIME_S, seconds, &cue->until, error) ||
        !read_number(members[GAIN], 0, 4, "a factor from 0 to 4", &cue->gain, error) ||
        !read_number(members[PAN], -1, 1, "a number from -1, left, to 1, right", &cue->pan, error))
        return false;
    cue->sound = (tl_sound_kind)sound;
    cue->mood = (tl_mood)mood;
    if (members[MOOD] && cue->sound != TL_MUSIC)
        return tl_fail(error, "line %d: only music has a mood. Remove it from this %s.",
                       members[MOOD]->line, sounds[sound].word);
    return cue->until > cue->at || tl_json_refuse(members[UNTIL], "a time after \"at\"", error);
}

bool tl_read_cues(const tl_json_value *list, tl_cues *cues, tl_error *error) {
    cues->count = 0;
    if (!list || list->type == TL_JSON_NULL)
        return true;
    if (list->type != TL_JSON_ARRAY)
        return tl_json_refuse(list, "a list of cues, such as [{\"sound\": \"music\"}]", error);
    if (list->count > TL_MAX_CUES)
        return tl_fail(error, "line %d: there are %d sounds, and the most is %d. Leave some out.",
                       list->line, list->count, TL_MAX_CUES);
    tl_cue *cue = cues->cues;
    for (const tl_json_value *item = list->first; item; item = item->next)
        if (!read_cue(item, cue++, error))
            return false;
    cues->count = list->count;
    return true;
}
