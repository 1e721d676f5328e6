/* File choosers, message dialogs and prompts. All APIs that newer GTK and libadwaita versions replace are
 * confined to this module. A callback runs only if the user does not cancel and the widget @owner still
 * exists. */
#pragma once

#include <adwaita.h>

typedef enum
{
  WG_FILE_CHOOSER_FILES,
  WG_FILE_CHOOSER_DIRECTORY,
  WG_FILE_CHOOSER_STUDY,
  WG_FILE_CHOOSER_FIGURE_FILE
} WgFileChooserMode;

/* @locations is an array of GFile. */
typedef void (*WgFilesSelectedFunc) (gpointer owner, GPtrArray *locations);
typedef void (*WgTargetSelectedFunc) (gpointer owner, GFile *target);
/* @response is the response ID of the activated button. */
typedef void (*WgResponseFunc) (gpointer owner, const char *response);
/* Return FALSE and set @error to keep the dialog open. @key is the key of the WgPrompt. */
typedef gboolean (*WgTextEnteredFunc) (gpointer owner, const char *key, const char *const *texts,
                                       GError **error);

void wg_show_open_dialog (gpointer owner, const char *title, WgFileChooserMode mode,
                          WgFilesSelectedFunc callback);
void wg_show_save_dialog (gpointer owner, const char *title, const char *default_name,
                          WgTargetSelectedFunc callback);

void wg_show_error (gpointer owner, const char *heading, const GError *error);
void wg_show_toast (gpointer owner, const char *text);
void wg_show_about (gpointer owner);

/* @callback receives the response "save" or "discard". */
void wg_show_save_prompt (gpointer owner, const char *title, WgResponseFunc callback);

#define WG_MAX_PROMPT_FIELDS 2

typedef struct
{
  const char *heading, *body, *accept_label;
  const char *key; /* passed to the callback; interned, or NULL */
  const char *labels[WG_MAX_PROMPT_FIELDS + 1], *texts[WG_MAX_PROMPT_FIELDS];
} WgPrompt;

void wg_show_text_prompt (gpointer owner, const WgPrompt *prompt, WgTextEnteredFunc callback);
