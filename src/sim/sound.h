/* A synthesiser: music and effects, in stereo. */
#pragma once

typedef enum { TL_MUSIC, TL_SIREN, TL_SHATTER, TL_THUD, TL_BEEP, TL_WHOOSH } tl_sound_kind;
typedef enum { TL_CALM, TL_TENSE, TL_CHASE, TL_SOAR } tl_mood;
