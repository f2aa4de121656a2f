based_on: ravdess
title: RAVDESS, 4 emotions
labels: {01: neutral, 02: neutral, 03: happy, 04: sad, 05: angry}  # calm joins neutral
