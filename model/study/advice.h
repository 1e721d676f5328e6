/* The profiler's own advice about a launch. */
#pragma once

#include "model/data/value.h"

typedef enum
{
  WG_ADVICE_INFORMATION,
  WG_ADVICE_WARNING, /* older profilers use this level for optimizations too */
  WG_ADVICE_OPTIMIZATION,
  WG_N_ADVICE_LEVELS
} WgAdviceLevel;

typedef struct
{
  guint run;          /* 0-based index of the run within its file */
  guint id;           /* the dimension "id" of the launch */
  const char *symbol; /* interned; the dimension "symbol" of the launch */
  const char *rule;   /* interned; the profiler's identifier, such as "UncoalescedGlobalAccess" */
  WgAdviceLevel level;
  double speedup;            /* the estimate in percent, or NAN */
  gboolean is_speedup_local; /* @speedup is of one hardware unit, not of the duration of the launch */
  char *title, *text;        /* plain text; the title may be empty */
} WgAdvice;

/* Returns an empty array of WgAdvice. */
GArray *wg_advice_array_new (void);
/* Appends @advice with copies of @title and @text, in which paths are redacted. */
void wg_advice_array_add (GArray *array, WgAdvice advice, WgSpan title, WgSpan text);
/* Appends a copy of an element of another array. */
void wg_advice_array_add_copy (GArray *array, const WgAdvice *advice);

/* Returns "information", "warning" or "optimization". */
const char *wg_advice_level_to_text (WgAdviceLevel level);

#define wg_advice_array_get(array, i) (&g_array_index (array, WgAdvice, i))
