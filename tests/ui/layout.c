/* Tests the sizes of panes and dialogs, the visible controls, and the keyboard focus, at 1280 by 720. */
#include <glib/gi18n.h>
#include <locale.h>

#include "model/import/loader.h"
#include "tests/support/locale-support.h"
#include "tests/support/study-factory.h"
#include "tests/ui/driver.h"
#include "ui/chart/chart-pane-private.h"

static WgWindow *
open_sample (void)
{
  g_autoptr (GFile) location = wg_sample_get_location ();
  g_autofree char *uri = g_file_get_uri (location);

  return driver_open_window (uri);
}

static graphene_rect_t
get_bounds (gpointer widget)
{
  graphene_rect_t bounds;

  g_assert_true (gtk_widget_compute_bounds (widget, GTK_WIDGET (gtk_widget_get_root (widget)), &bounds));
  return bounds;
}

static int
get_pane_height (WgWindow *window, const char *chart_name)
{
  return gtk_widget_get_height (GTK_WIDGET (driver_get_pane (window, chart_name)));
}

static gboolean
is_scrollable (WgWindow *window, const char *chart_name)
{
  const WgChart *chart = driver_get_chart (window, chart_name);

  return chart->scroll_extent > chart->scroll_page_size;
}

/* Opens a profile of @kernel_count kernels with 200 metrics each, on the Explore page. */
static WgWindow *
open_profile (guint kernel_count)
{
  g_autoptr (GString) text = g_string_new ("ID,Kernel Name,Metric Name,Metric Unit,Metric Value\n");
  g_autofree char *path = NULL;
  WgWindow *window;

  for (guint kernel = 0; kernel < kernel_count; kernel++)
    {
      g_string_append_printf (text, "%u,kernel%u,Duration,us,%u\n", kernel, kernel, 100 + kernel);
      for (guint metric = 0; metric < 200; metric++)
        g_string_append_printf (text, "%u,kernel%u,counter%u.sum,,%u\n", kernel, kernel, metric, metric);
    }
  path = write_scratch_file ("plain.csv", text->str);
  window = driver_open_window (path);
  driver_run_xdotool ("key alt+1");
  driver_wait_until (get_pane_height (window, "metrics") > 0);
  return window;
}

static void
test_bars_take_the_height_of_their_content (void)
{
  WgWindow *window = open_profile (2);

  g_assert_cmpint (get_pane_height (window, "bars"), <, 150);
  g_assert_cmpint (get_pane_height (window, "metrics"), >, 450);
  g_assert_false (is_scrollable (window, "bars"));
  gtk_window_destroy (GTK_WINDOW (window));

  window = open_profile (40);
  gtk_widget_activate_action (GTK_WIDGET (driver_get_pane (window, "bars")), "option.top", "s", "all");
  driver_wait_until (get_pane_height (window, "bars") > 600);
  g_assert_cmpint (get_pane_height (window, "metrics"), >, 600);
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_listing_gets_the_height_that_bars_leave (void)
{
  g_autoptr (GString) text = g_string_new ("Kernel Name,scale\nAddress,Source,Instructions Executed\n");
  g_autofree char *path = NULL;
  WgWindow *window;

  for (guint line = 1; line <= 100; line++)
    g_string_append_printf (text, "0x%x,\"FADD R1, R1, R%u\",%u\n", 16 * line, line, line == 70 ? 500 : 0);
  path = write_scratch_file ("source.csv", text->str);
  window = driver_open_window (path);
  driver_wait_until (driver_chart_has_text (window, "code", "70"));
  g_assert_cmpint (get_pane_height (window, "code"), <, 350);
  gtk_widget_activate_action (GTK_WIDGET (driver_get_pane (window, "bars")), "option.by", "s", "kernel");
  driver_wait_until (get_pane_height (window, "code") > 450);
  driver_wait_until (driver_chart_has_text (window, "code", "70"));
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_timeline_takes_the_height_of_its_lanes (void)
{
  g_autoptr (GString) text = g_string_new ("{\"traceEvents\": [");
  g_autofree char *path = NULL;
  WgWindow *window;

  for (guint i = 0; i < 40; i++)
    g_string_append_printf (
        text,
        "%s{\"ph\": \"X\", \"cat\": \"kernel\", \"name\": \"kernel%u\", \"pid\": 0, \"tid\": 7, "
        "\"ts\": %u, \"dur\": 5, \"args\": {\"stream\": 7}}",
        i > 0 ? "," : "", i, 10 * i);
  path = write_scratch_file ("trace.json", g_string_append (text, "]}")->str);
  window = driver_open_window (path);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.page", "s", "time");
  gtk_widget_activate_action (GTK_WIDGET (driver_get_pane (window, "timeline")), "option.by", "s", "stream");
  driver_wait_until (get_pane_height (window, "ranges") > 0);
  driver_wait_until (get_pane_height (window, "timeline") < 250);
  gtk_window_destroy (GTK_WINDOW (window));
}

/* Drags the divider above the pane of @chart_name. */
static void
drag_divider (WgWindow *window, const char *chart_name, int distance)
{
  graphene_rect_t bounds = get_bounds (driver_get_pane (window, chart_name));
  double x, y;

  gtk_native_get_surface_transform (GTK_NATIVE (window), &x, &y);
  driver_run_xdotool ("mousemove %d %d", (int) (x + bounds.origin.x) + 300, (int) (y + bounds.origin.y) - 1);
  driver_run_xdotool ("mousedown 1 mousemove_relative 0 %d", distance / 2);
  driver_run_xdotool ("mousemove_relative 0 %d", distance / 2);
  driver_run_xdotool ("mouseup 1");
}

static void
test_dragged_divider_stays (void)
{
  WgWindow *window = open_profile (2);
  int fitted_height = get_pane_height (window, "bars");

  drag_divider (window, "metrics", 200);
  g_assert_cmpint (get_pane_height (window, "bars"), ==, fitted_height + 200);
  gtk_window_destroy (GTK_WINDOW (window));

  window = open_profile (1);
  g_assert_cmpint (get_pane_height (window, "bars"), ==, fitted_height + 200);
  g_action_group_activate_action (G_ACTION_GROUP (window), "reset-panes", NULL);
  driver_wait_until (get_pane_height (window, "bars") < fitted_height);
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_button_below_divider_takes_clicks (void)
{
  WgWindow *window = open_profile (2);

  driver_click_point (driver_get_pane (window, "metrics")->maximize_button, (WgPoint){ 5, -1 }, NULL);
  driver_wait_until (get_pane_height (window, "metrics") > 600);
  gtk_window_destroy (GTK_WINDOW (window));
}

/* Asserts that @text is a label within @container, and is not ellipsized. */
static void
assert_label_fits (gpointer container, const char *text)
{
  GtkWidget *label;
  graphene_rect_t container_bounds = get_bounds (container), bounds;

  driver_wait_until ((label = driver_find_label (container, text)) != NULL);
  bounds = get_bounds (label);
  g_assert_true (graphene_rect_contains_rect (&container_bounds, &bounds));
  g_assert_false (pango_layout_is_ellipsized (gtk_label_get_layout (GTK_LABEL (label))));
}

static void
assert_common_controls_fit (void)
{
  static const char *const controls[][2] = { { "bars", "by" }, { "bars", "combine" }, { "bars", "sort" },
                                             { "pies", "by" }, { "pies", "form" },    { "pies", "sort" },
                                             { "bits", "by" }, { "bits", "form" } };
  WgWindow *window = open_sample ();

  driver_wait_until (get_pane_height (window, "bits") > 0);
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (window)), <=, 1280);
  g_assert_cmpint (gtk_widget_get_height (GTK_WIDGET (window)), <=, 720);
  assert_label_fits (window, _ ("Figures"));
  for (gsize i = 0; i < G_N_ELEMENTS (controls); i++)
    assert_label_fits (
        driver_get_pane (window, controls[i][0]),
        wg_chart_find_option (driver_get_chart (window, controls[i][0]), controls[i][1])->label);
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_common_controls_are_visible_in_german (void)
{
  g_autofree char *directory = g_test_build_filename (G_TEST_BUILT, "..", "po", NULL);

  provide_locale ("de_DE");
  g_assert_nonnull (setlocale (LC_MESSAGES, "de_DE.UTF-8"));
  bindtextdomain (GETTEXT_PACKAGE, directory);
  textdomain (GETTEXT_PACKAGE);
  g_assert_cmpstr (_ ("Figures"), ==, "Abbildungen");
  assert_common_controls_fit ();
  g_assert_nonnull (setlocale (LC_MESSAGES, "C"));
}

static void
test_welcome_page_fits_and_copies_commands (void)
{
  const char *command = "nvprof --csv --log-file profile.csv ./program";
  WgWindow *window = driver_open_window (NULL);
  GtkWidget *label = driver_find_label (window, command);
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (
      GTK_SCROLLED_WINDOW (gtk_widget_get_ancestor (label, GTK_TYPE_SCROLLED_WINDOW)));
  g_auto (GValue) text = G_VALUE_INIT;

  assert_label_fits (window, "ncu --set full --import-source yes -o report ./program");
  g_assert_cmpfloat (gtk_adjustment_get_upper (adjustment), <=, gtk_adjustment_get_page_size (adjustment));
  driver_click_point (gtk_widget_get_next_sibling (label), (WgPoint){ 5, 5 }, NULL);
  driver_wait_until (driver_find_label (window, "Command copied") != NULL);
  g_assert_true (gdk_content_provider_get_value (gdk_clipboard_get_content (gtk_widget_get_clipboard (label)),
                                                 g_value_init (&text, G_TYPE_STRING), NULL));
  g_assert_cmpstr (g_value_get_string (&text), ==, command);
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_hint_follows_page (void)
{
  const char *explore_hint = "Click a line, bar or slice to filter the other views.";
  WgWindow *window = driver_open_window (get_fixture_path ("window/campaign.csv"));

  g_assert_nonnull (driver_find_label (window, explore_hint));
  driver_click_label (window, "Figures");
  driver_wait_until (
      driver_find_label (window, "Set the axes and series on the right, then export the figure."));
  g_assert_null (driver_find_label (window, explore_hint));
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
assert_accelerator_opens_dialog (const char *keys, const char *title)
{
  driver_run_xdotool ("key %s", keys);
  gtk_window_close (driver_focus_window (title));
  driver_focus_window ("Warpglass");
}

static void
test_focus_survives_menus_and_rebuilds (void)
{
  WgWindow *window = driver_open_window (get_fixture_path ("experiments/campaigns"));
  WgChartPane *pane;

  driver_run_xdotool ("key alt+1");
  pane = driver_get_pane (window, "pies");
  driver_click_label (pane, "Show As");
  driver_run_xdotool ("key Down Return");
  driver_wait_until (g_strcmp0 (wg_chart_get_explicit_option (pane->chart, "form"), "bars") == 0);
  assert_accelerator_opens_dialog ("ctrl+e", "Export");

  /* The first item of this menu is a submenu. */
  driver_click_point (pane->menu_button, (WgPoint){ 5, 5 }, NULL);
  driver_run_xdotool ("key Right");
  driver_run_xdotool ("key Down Return");
  driver_wait_until (g_hash_table_size (pane->chart->explicit_options) == 2);
  driver_wait_until (gtk_widget_is_ancestor (gtk_window_get_focus (GTK_WINDOW (window)), pane->menu_button));
  assert_accelerator_opens_dialog ("ctrl+e", "Export");

  /* Each toggle rebuilds the sidebar, including the focused check button. */
  gtk_widget_grab_focus (gtk_widget_get_parent (driver_find_label (window, "Pool")));
  for (guint edit_count = 1; edit_count <= 2; edit_count++)
    {
      driver_run_xdotool ("key space");
      driver_wait_until (wg_state_get_revision (wg_window_get_state (window)).edit_count == edit_count);
    }
  gtk_window_destroy (GTK_WINDOW (window));
}

/* driver_focus_window () checks the size of each dialog that any test opens. */
static void
test_dialogs_fit_small_screen (void)
{
  static const char *const dialogs[][2] = {
    { "app.help", "Help" },   { "app.shortcuts", "Keyboard Shortcuts" }, { "win.parameters", "Parameters" },
    { "win.notes", "Notes" }, { "pane.new-formula", "New Formula" },     { "pane.export", "Export" }
  };
  WgWindow *window = open_sample ();

  for (gsize i = 0; i < G_N_ELEMENTS (dialogs); i++)
    {
      gtk_widget_activate_action (GTK_WIDGET (driver_get_pane (window, "bars")), dialogs[i][0], NULL);
      gtk_window_close (driver_focus_window (dialogs[i][1]));
      driver_focus_window ("Warpglass");
    }
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
test_default_study_name_replaces_extension (void)
{
  WgWindow *window = open_profile (1);
  GtkWindow *dialog;

  driver_run_xdotool ("key ctrl+s");
  dialog = driver_focus_window ("Save Study");
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (gtk_window_get_focus (dialog))), ==,
                   "plain.warpglass");
  gtk_window_close (dialog);
  gtk_window_destroy (GTK_WINDOW (window));
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/layout/bars-take-the-height-of-their-content",
                   test_bars_take_the_height_of_their_content);
  g_test_add_func ("/layout/listing-gets-the-height-that-bars-leave",
                   test_listing_gets_the_height_that_bars_leave);
  g_test_add_func ("/layout/timeline-takes-the-height-of-its-lanes",
                   test_timeline_takes_the_height_of_its_lanes);
  g_test_add_func ("/layout/dragged-divider-stays", test_dragged_divider_stays);
  g_test_add_func ("/layout/button-below-divider-takes-clicks", test_button_below_divider_takes_clicks);
  g_test_add_func ("/layout/common-controls-are-visible", assert_common_controls_fit);
  g_test_add_func ("/layout/welcome-page-fits-and-copies-commands",
                   test_welcome_page_fits_and_copies_commands);
  g_test_add_func ("/layout/hint-follows-page", test_hint_follows_page);
  g_test_add_func ("/layout/focus-survives-menus-and-rebuilds", test_focus_survives_menus_and_rebuilds);
  g_test_add_func ("/layout/dialogs-fit-small-screen", test_dialogs_fit_small_screen);
  g_test_add_func ("/layout/default-study-name-replaces-extension",
                   test_default_study_name_replaces_extension);
  /* Last, because translated strings are cached. */
  g_test_add_func ("/layout/common-controls-are-visible-in-german",
                   test_common_controls_are_visible_in_german);
  return g_test_run ();
}
