# Each comes after those that it uses.
d3_packages = ['d3-hierarchy', 'd3-color', 'd3-dispatch', 'd3-ease', 'd3-interpolate', 'd3-selection', 'd3-timer',
  'd3-transition', 'd3-drag', 'd3-zoom']

viewer = get_option('viewer')
d3_folders = []
foreach package : d3_packages
  folder = get_option('d3_dir') / package
  viewer = viewer.require(import('fs').is_dir(folder), error_message: folder + ' is missing; see the option d3_dir')
  d3_folders += folder
endforeach

page_source = [custom_target('page',
  input: ['embed.py', 'page.html'],
  output: 'page.c',
  depfile: 'page.d',
  command: [find_program('python3'), '@INPUT0@', '@OUTPUT@', '@DEPFILE@', viewer.allowed() ? ['@INPUT1@', d3_folders] : []])]
