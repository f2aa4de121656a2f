title: SEMAINE
reader: semaine
folder: semaine
licence: SEMAINE (McKeown et al. 2012) is distributed under its own end-user licence.
layout: action-units
leave_out:  # by session
  82: &lost the journal paper leaves its session out
  88: *lost
  89: *lost
  90: *lost
  91: *lost
  95: *lost
  96: *lost
  97: *lost
