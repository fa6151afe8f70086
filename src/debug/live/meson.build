live = get_option('live').require(viewer.allowed(), error_message: 'the live debugger needs the option viewer')
civetweb = cc.find_library('civetweb', has_headers: 'civetweb.h', required: live)

live_sources = files('absent.c')
live_dependencies = []
if civetweb.found()
  live_sources = files('backlog.c', 'breakpoints.c', 'commands.c', 'editing.c', 'exchange.c', 'guards.c', 'lines.c',
    'live.c', 'outbox.c', 'roster.c', 'server.c')
  live_dependencies = [civetweb, dependency('threads')]
endif
