/* Tests the Figures page. Each task takes at most six interactions after its input is opened. */
#include "tests/ui/driver.h"
#include "ui/figures/figures-page-private.h"

#define MAX_INTERACTION_COUNT 6

/* The clicks and typed texts since the window was opened. */
static guint interaction_count;

static WgFiguresPage *
find_page (GtkWidget *widget)
{
  WgFiguresPage *page = WG_IS_FIGURES_PAGE (widget) ? WG_FIGURES_PAGE (widget) : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && page == NULL;
       child = gtk_widget_get_next_sibling (child))
    page = find_page (child);
  return page;
}

static WgFiguresPage *
open_page (const char *fixture_name)
{
  interaction_count = 0;
  return find_page (GTK_WIDGET (driver_open_window (get_fixture_path (fixture_name))));
}

static void
close_window (WgFiguresPage *page)
{
  gtk_window_destroy (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (page))));
}

static gboolean
has_text (WgFiguresPage *page, const char *text)
{
  const WgScene *scene = wg_figure_preview_get_scene (page->preview);

  return gtk_widget_get_mapped (GTK_WIDGET (page)) && scene != NULL && find_text_shape (scene, text) != NULL;
}

static const char *
get_option (WgFiguresPage *page, const char *name)
{
  return wg_chart_find_option (wg_figure_preview_get_chart (page->preview), name)->value;
}

static void
finish_task (WgFiguresPage *page)
{
  g_assert_cmpuint (interaction_count, <=, MAX_INTERACTION_COUNT);
  close_window (page);
}

static void
click_widget (GtkWidget *widget)
{
  driver_click_widget (widget);
  interaction_count++;
}

static void
click_label (gpointer root, const char *text)
{
  driver_wait_until (driver_find_label (root, text) != NULL);
  click_widget (driver_find_label (root, text));
}

/* Clicks the menu button beside the label @caption, and then @item in its popover. */
static void
choose_item (WgFiguresPage *page, const char *caption, const char *item)
{
  GtkWidget *button;

  driver_wait_until (driver_find_label (page->option_bar, caption) != NULL);
  button = gtk_widget_get_last_child (gtk_widget_get_parent (driver_find_label (page->option_bar, caption)));
  click_widget (button);
  driver_wait_until (gtk_menu_button_get_popover (GTK_MENU_BUTTON (button)) != NULL);
  click_label (gtk_menu_button_get_popover (GTK_MENU_BUTTON (button)), item);
}

static void
type_and_confirm (const char *text)
{
  driver_run_xdotool ("type '%s'", text);
  driver_run_xdotool ("key Return");
  interaction_count++;
}

static void
assert_channels (WgFiguresPage *page, const char *x, const char *series, const char *mark)
{
  g_assert_cmpstr (get_option (page, "x"), ==, x);
  g_assert_cmpstr (get_option (page, "series"), ==, series);
  g_assert_cmpstr (get_option (page, "mark"), ==, mark);
  g_assert_true (wg_figure_check_fit (wg_figure_preview_get_scene (page->preview), &page->spec->style, NULL));
}

static gboolean
has_csv_text (WgFiguresPage *page, const char *text)
{
  g_autofree char *csv = export_chart_csv (wg_figure_preview_get_chart (page->preview));

  return strstr (csv, text) != NULL;
}

static void
test_sweep_shows_formula_as_lines (void)
{
  WgFiguresPage *page = open_page ("experiments/sweep");

  driver_wait_until (has_text (page, "gemmTiled"));
  choose_item (page, "Y", "New Formula…");
  driver_focus_window ("Formula");
  type_and_confirm ("gflops\t2 * n * n * n / duration / 1e9");
  driver_wait_until (g_str_equal (get_option (page, "metric"), "gflops"));
  g_assert_cmpstr (get_option (page, "x"), ==, "n");
  g_assert_cmpstr (get_option (page, "mark"), ==, "line");
  g_assert_true (has_csv_text (page, "327.6288"));
  finish_task (page);
}

static void
test_benchmarks_are_normalized_with_geomean (void)
{
  WgFiguresPage *page = open_page ("experiments/simulator");

  driver_wait_until (has_text (page, "backprop"));
  choose_item (page, "Y", "Instructions per kernel cycle");
  choose_item (page, "Baseline", "config: base");
  choose_item (page, "Summary", "Geometric mean");
  driver_wait_until (has_text (page, "geomean"));
  assert_channels (page, "benchmark", "config", "bar");
  g_assert_true (has_text (page, "IPC relative to base"));
  g_assert_true (has_csv_text (page, "1.23937"));
  finish_task (page);
}

static void
test_campaigns_are_stacked_with_mean (void)
{
  WgFiguresPage *page = open_page ("experiments/campaigns");

  driver_wait_until (has_text (page, "hardened"));
  choose_item (page, "Summary", "Mean");
  driver_wait_until (has_text (page, "mean"));
  assert_channels (page, "app", "config", "stack");
  g_assert_cmpstr (get_option (page, "errors"), ==, "yes");
  finish_task (page);
}

static void
test_tables_open_as_lines (void)
{
  WgFiguresPage *page = open_page ("experiments/tables/timings.csv");

  driver_wait_until (has_text (page, "naive"));
  assert_channels (page, "size", "variant", "line");
  g_assert_cmpstr (get_option (page, "errors"), ==, "yes");
  finish_task (page);

  page = open_page ("experiments/tables/softmax-bandwidth.csv");
  driver_wait_until (has_text (page, "Triton") && has_text (page, "Torch"));
  assert_channels (page, "size", "none", "line");
  finish_task (page);
}

static void
test_campaign_shows_bits_as_lines_and_cells (void)
{
  WgFiguresPage *page = open_page ("experiments/network-campaign.csv");

  click_label (gtk_widget_get_root (GTK_WIDGET (page)), "Figures");
  driver_wait_until (wg_figure_preview_get_chart (page->preview) != NULL);
  choose_item (page, "Series", "layer");
  driver_wait_until (has_text (page, "conv2"));
  assert_channels (page, "bit", "layer", "line");
  g_assert_cmpstr (get_option (page, "metric"), ==, "sdc_rate");
  choose_item (page, "Mark", "Cells");
  driver_wait_until (has_text (page, "SDC rate by layer and bit"));
  assert_channels (page, "bit", "layer", "cell");
  g_assert_true (has_text (page, "conv2"));
  finish_task (page);
}

static void
test_edits_are_undone_and_saved (void)
{
  WgFiguresPage *page = open_page ("experiments/tables/timings.csv");
  g_autoptr (WgSettings) settings = NULL;
  g_autoptr (WgStudy) study = NULL;

  driver_wait_until (has_text (page, "naive"));
  choose_item (page, "Mark", "Bars");
  driver_wait_until (g_str_equal (get_option (page, "mark"), "bar"));
  gtk_widget_child_focus (gtk_widget_get_last_child (GTK_WIDGET (page->value_editor)), GTK_DIR_TAB_FORWARD);
  driver_run_xdotool ("key Tab type Slow");
  driver_run_xdotool ("key Return");
  driver_wait_until (has_text (page, "Slow"));
  gtk_widget_activate_action (GTK_WIDGET (page), "win.undo", NULL);
  g_assert_true (has_text (page, "naive"));
  gtk_widget_activate_action (GTK_WIDGET (page), "win.undo", NULL);
  g_assert_cmpstr (get_option (page, "mark"), ==, "line");
  gtk_widget_activate_action (GTK_WIDGET (page), "win.redo", NULL);
  gtk_widget_activate_action (GTK_WIDGET (page), "win.redo", NULL);

  settings = wg_state_collect_settings (page->state);
  study = wg_study_new (wg_state_get_study (page->state)->files, settings);
  wg_state_open_study (page->state, study, "Reopened", NULL);
  driver_wait_until (has_text (page, "Slow"));
  g_assert_cmpstr (get_option (page, "mark"), ==, "bar");
  close_window (page);
}

static GtkWidget *
find_by_tooltip (GtkWidget *widget, const char *text)
{
  GtkWidget *found = g_strcmp0 (gtk_widget_get_tooltip_text (widget), text) == 0 ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_by_tooltip (child, text);
  return found;
}

static void
click_icon_button (WgFiguresPage *page, const char *tooltip)
{
  driver_wait_until (find_by_tooltip (GTK_WIDGET (page), tooltip) != NULL);
  click_widget (find_by_tooltip (GTK_WIDGET (page), tooltip));
}

static gboolean
is_left_of (WgFiguresPage *page, const char *left_text, const char *right_text)
{
  const WgScene *scene = wg_figure_preview_get_scene (page->preview);

  return find_text_shape (scene, left_text)->box.x < find_text_shape (scene, right_text)->box.x;
}

static void
test_order_style_and_list_are_undone (void)
{
  WgFiguresPage *page = open_page ("experiments/campaigns");

  driver_wait_until (has_text (page, "hardened"));
  click_icon_button (page, "Move due_rate up");
  driver_wait_until (is_left_of (page, "DUE", "SDC"));
  click_icon_button (page, "Move bfs down");
  driver_wait_until (is_left_of (page, "gemm", "bfs"));
  click_label (page, "Hide Title");
  driver_wait_until (!has_text (page, "Outcomes by application"));
  click_icon_button (page, "Duplicate Figure");
  driver_wait_until (page->names->len == 2);
  click_icon_button (page, "Remove Figure");
  driver_wait_until (page->names->len == 1);

  click_icon_button (page, "Undo");
  driver_wait_until (page->names->len == 2);
  click_icon_button (page, "Undo");
  driver_wait_until (page->names->len == 1);
  click_icon_button (page, "Undo");
  driver_wait_until (has_text (page, "Outcomes by application"));
  click_icon_button (page, "Undo");
  driver_wait_until (is_left_of (page, "bfs", "gemm"));
  click_icon_button (page, "Undo");
  driver_wait_until (is_left_of (page, "SDC", "DUE"));
  g_assert_false (wg_state_can_undo (page->state));
  close_window (page);
}

static void
test_figure_file_is_rendered_and_reopened (void)
{
  g_autofree char *path = g_build_filename (g_get_home_dir (), "paper.wgfig", NULL);
  g_autofree char *output_path = g_build_filename (g_get_home_dir (), "bars.pdf", NULL);
  WgWindow *window = driver_open_window (get_fixture_path ("experiments/sweep"));
  WgFiguresPage *page = find_page (GTK_WIDGET (window));

  gtk_widget_activate_action (GTK_WIDGET (window), "win.page", "s", "explore");
  gtk_widget_activate_action (GTK_WIDGET (driver_get_pane (window, "bars")), "pane.add-to-figures", NULL);
  driver_click_label (window, "Render All");
  driver_choose_file ("Save Figure File", path);
  driver_wait_until (page->figure_file != NULL);
  g_assert_true (g_file_test (output_path, G_FILE_TEST_IS_REGULAR));
  close_window (page);

  page = find_page (GTK_WIDGET (driver_open_window (path)));
  driver_wait_until (has_text (page, "gemmTiled"));
  g_assert_cmpstr (page->spec->name, ==, "bars");
  close_window (page);
}

/* Returns the path of the file. */
static char *
write_home_file (const char *name, const char *text)
{
  char *path = g_build_filename (g_get_home_dir (), name, NULL);
  g_autofree char *directory = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (directory, 0700), ==, 0);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

static void
test_figures_with_other_inputs_are_listed (void)
{
  g_autofree char *path = write_home_file (
      "inputs/f.wgfig", "[warpglass]\nformat=1\n[figure:first]\ncharts=plot\noutput=first.svg\npath.1=a.csv\n"
                        "[figure:second]\ncharts=plot\noutput=second.svg\npath.1=b.csv\n");
  WgFiguresPage *page;

  g_free (write_home_file ("inputs/a.csv", "name,time\nalpha,1\nbeta,2\n"));
  g_free (write_home_file ("inputs/b.csv", "name,time\ngamma,1\ndelta,2\n"));
  page = find_page (GTK_WIDGET (driver_open_window (path)));
  driver_wait_until (has_text (page, "alpha"));
  click_label (page->other_figure_list, "second");
  driver_wait_until (has_text (page, "gamma"));
  g_assert_cmpstr (page->spec->name, ==, "second");
  /* A second click at the same position would be a double click. */
  click_label (page->figure_list, "second");
  click_label (page->other_figure_list, "first");
  driver_wait_until (has_text (page, "alpha"));
  close_window (page);
}

static void
test_removed_run_is_not_rendered (void)
{
  g_autofree char *path = write_home_file (
      "removed/f.wgfig",
      "[warpglass]\nformat=1\n[figure:f]\ncharts=plot\noutput=f.svg\npath.1=runs\n[chart:f:1]\nby=name,run\n");
  g_autofree char *output_path = g_build_filename (g_get_home_dir (), "removed", "f.svg", NULL);
  g_autofree char *svg = NULL, *text = NULL;
  g_autoptr (WgStudy) reduced = NULL;
  const WgStudy *study;
  WgFiguresPage *page;

  g_free (write_home_file ("removed/runs/a.csv", "name,time\nalpha,1\nbeta,2\n"));
  g_free (write_home_file ("removed/runs/b.csv", "name,time\ngamma,1\ndelta,2\n"));
  page = find_page (GTK_WIDGET (driver_open_window (path)));
  study = wg_state_get_study (page->state);
  reduced = wg_study_copy_without_files (study, wg_study_get_run (study, 0)->files);
  wg_state_update_study (page->state, reduced, TRUE);
  g_free (write_home_file ("removed/runs/c.csv", "name,time\nepsilon,1\nzeta,2\n"));
  click_label (page, "Render All");
  driver_wait_until (g_file_get_contents (output_path, &svg, NULL, NULL));
  g_assert_null (strstr (svg, "alpha"));
  g_assert_nonnull (strstr (svg, "gamma"));
  g_assert_nonnull (strstr (svg, "epsilon"));
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_nonnull (strstr (text, "path.2=!runs/a.csv\n"));
  driver_wait_until (driver_find_label (gtk_widget_get_root (GTK_WIDGET (page)), "Rendered 1 figure")
                     != NULL);
  close_window (page);
}

static void
test_drag_selects_scatter_range (void)
{
  g_autoptr (GString) text = g_string_new ("x,y\n");
  g_autofree char *path = NULL;
  const WgPredicate *predicate;
  WgFiguresPage *page;

  for (int i = 0; i < 3000; i++)
    g_string_append_printf (text, "%d.5,%d.5\n", i, i * 7 % 3000);
  path = write_home_file ("scatter.csv", text->str);
  page = find_page (GTK_WIDGET (driver_open_window (path)));
  driver_wait_until (
      has_text (page, "y against x")
      && driver_move_pointer (GTK_WIDGET (page->preview),
                              (WgPoint){ gtk_widget_get_width (GTK_WIDGET (page->preview)) / 2.0,
                                         gtk_widget_get_height (GTK_WIDGET (page->preview)) / 2.0 }));
  driver_run_xdotool ("mousedown 1 mousemove_relative 20 10 mousemove_relative 20 10 mouseup 1");
  driver_wait_until ((predicate = wg_selection_find_predicate (wg_state_get_selection (page->state), "plot"))
                     != NULL);
  for (guint i = 0; i < 2; i++)
    {
      const WgCondition *range = &wg_predicate_get_term (predicate, 0)[i];

      g_assert_cmpfloat (range->low, >, 300);
      g_assert_cmpfloat (range->high, >, range->low + 100);
      g_assert_cmpfloat (range->high, <, 2700);
    }
  close_window (page);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/figures/sweep-shows-formula-as-lines", test_sweep_shows_formula_as_lines);
  g_test_add_func ("/figures/benchmarks-are-normalized-with-geomean",
                   test_benchmarks_are_normalized_with_geomean);
  g_test_add_func ("/figures/campaigns-are-stacked-with-mean", test_campaigns_are_stacked_with_mean);
  g_test_add_func ("/figures/tables-open-as-lines", test_tables_open_as_lines);
  g_test_add_func ("/figures/campaign-shows-bits-as-lines-and-cells",
                   test_campaign_shows_bits_as_lines_and_cells);
  g_test_add_func ("/figures/edits-are-undone-and-saved", test_edits_are_undone_and_saved);
  g_test_add_func ("/figures/order-style-and-list-are-undone", test_order_style_and_list_are_undone);
  g_test_add_func ("/figures/figure-file-is-rendered-and-reopened",
                   test_figure_file_is_rendered_and_reopened);
  g_test_add_func ("/figures/figures-with-other-inputs-are-listed",
                   test_figures_with_other_inputs_are_listed);
  g_test_add_func ("/figures/removed-run-is-not-rendered", test_removed_run_is_not_rendered);
  g_test_add_func ("/figures/drag-selects-scatter-range", test_drag_selects_scatter_range);
  return g_test_run ();
}
