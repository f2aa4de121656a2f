based_on: ravdess
title: RAVDESS, OpenFace tracks
reader: ravdess-openface
leave_out: {}  # the faults that ravdess.yml lists are in the dlib tracks
# RAVDESS Facial Landmark Tracking (Swanson, Livingstone & Russo 2019)
downloads:
  - file: FacialTracking_Actors_01-24.zip
    url: https://zenodo.org/api/records/3255102/files/FacialTracking_Actors_01-24.zip/content
    bytes: 417163019
    hash: md5:5753bbc64a9a790f8a8d3e03cba526ee
