#pragma once

#include "ui/widgets/job-bar.h"
#include "ui/window/file-monitor.h"
#include "ui/window/window.h"

typedef void (*WgWindowFunc) (WgWindow *self);

struct _WgWindow
{
  AdwApplicationWindow parent;
  WgState *state;
  WgFileMonitor *file_monitor;
  GPtrArray *pending_locations; /* GFile: opened after the study is saved or discarded */
  WgWindowFunc save_continuation;
  GPtrArray *recoveries;
  char *location_version; /* of the study file when it was last opened or saved */
  AdwToast *undo_toast;
  guint reload_source_id, present_source_id, deferred_setup_source_id;
  gboolean is_opening, is_recovering, is_saving, is_save_queued, is_checking_inputs;
  gboolean exceeds_monitor; /* at its default size */

  AdwToastOverlay *toast_overlay;
  GtkStack *content_stack;
  AdwViewStack *page_stack;
  GtkWidget *title_label, *page_switcher, *history_box, *export_button, *open_button, *menu_button, *chip_box,
      *sidebar_container, *sidebar_paned, *welcome_bin, *empty_page;
  GtkWidget *reload_banner, *reload_label, *recovery_banner, *recovery_label, *warning_banner, *warning_label;
  GtkWidget *refresh_banner, *refresh_label;
  GtkWidget *figures_bin;
  GMenuModel *open_menu, *main_menu;
  WgJobBar *job_bar;
};

typedef enum
{
  WG_LOAD_REPLACE,
  WG_LOAD_ADD,    /* adds files to the open study */
  WG_LOAD_RELOAD, /* rereads changed files of the open study */
  WG_LOAD_RECOVERY,
} WgLoadMode;

void wg_window_load_locations (WgWindow *self, GPtrArray *locations, WgLoadMode mode);
/* Calls @continuation immediately if there are no unsaved changes, otherwise after the user saves or discards
 * them. */
void wg_window_confirm_unsaved_changes (WgWindow *self, WgWindowFunc continuation);
/* Opens @study, which was loaded from the first recovery, and marks it as unsaved. */
void wg_window_open_recovered_study (WgWindow *self, WgStudy *study);

void wg_window_init_open_actions (WgWindow *self);
void wg_window_init_recovery_actions (WgWindow *self);
void wg_window_init_refresh_actions (WgWindow *self);
void wg_window_init_reload_actions (WgWindow *self);
void wg_window_init_save_actions (WgWindow *self);
void wg_window_init_undo_actions (WgWindow *self);
void wg_window_init_pages (WgWindow *self);
/* Returns the WgFiguresPage, which the first call creates. */
GtkWidget *wg_window_ensure_figures_page (WgWindow *self);

void wg_window_show_welcome_page (WgWindow *self);
