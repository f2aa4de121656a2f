title: IEMOCAP
reader: iemocap
folder: iemocap
licence: IEMOCAP (Busso et al. 2008) is licensed by the University of Southern California.
# The 15 mouth markers, our best guess at the papers', are listed in layouts/markers.yml.
layout: markers
labels: {hap: happy, exc: happy, ang: angry, sad: sad, neu: neutral}
search: true
