<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/warpglass/Warpglass">
    <file>style.css</file>
    <file>high-contrast.css</file>
    <file alias="icons/scalable/apps/app.warpglass.Warpglass.svg">app.warpglass.Warpglass.svg</file>
    <file>chart/chart-pane.ui</file>
    <file>chart/export-dialog.ui</file>
    <file>dialogs/import-dialog.ui</file>
    <file>chart/metric-chooser.ui</file>
    <file>figures/figures-page.ui</file>
    <file>sql/sql-editor.ui</file>
    <file>window/welcome.ui</file>
    <file>window/window.ui</file>
  </gresource>
</gresources>
