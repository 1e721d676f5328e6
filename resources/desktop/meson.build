# The freedesktop.org desktop entry, MIME type, metainfo and icons.
datadir = get_option('datadir')
po_folder = meson.project_source_root() / 'po'

install_data('..' / application_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('..' / application_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

merged = {}
foreach folder, file : {
  'applications': {'suffix': '.desktop', 'type': 'desktop'},
  'metainfo': {'suffix': '.metainfo.xml', 'type': 'xml'},
  'mime/packages': {'suffix': '.mime.xml', 'type': 'xml'},
}
  merged += {folder: i18n.merge_file(
    input: application_id + file['suffix'] + '.in',
    output: application_id + file['suffix'],
    type: file['type'],
    po_dir: po_folder,
    install: true,
    install_dir: datadir / folder,
  )}
endforeach

gnome.post_install(gtk_update_icon_cache: true, update_desktop_database: true, update_mime_database: true)

desktop_validator = find_program('desktop-file-validate', required: false)
if desktop_validator.found()
  test('desktop file', desktop_validator, args: merged['applications'])
endif

appstream_validator = find_program('appstreamcli', required: false)
if appstream_validator.found()
  # The project has no home page, which the newer validator requires.
  allowed = appstream_validator.version().version_compare('>= 1.0') ? '--override=url-homepage-missing=info' : []
  test('AppStream file', appstream_validator, args: ['validate', '--no-net', allowed, merged['metainfo']])
endif
