title: RAVDESS, 8 emotions
reader: ravdess
folder: ravdess
licence: >-
  RAVDESS (Livingstone & Russo 2018) and all that derives from it are under CC BY-NC-SA 4.0:
  give credit, no commercial use, share alike.
open: true
frame_rate: 29.97
visual_lead: 0.06  # seconds added to frame times; lip closure then fits /b/ best
labels: {01: neutral, 02: calm, 03: happy, 04: sad, 05: angry, 06: fearful, 07: disgust, 08: surprised}
leave_out:
  01-04-02-01-01-15: its track is 9 frames short
  01-03-01-02-02-07: its track repeats that of repetition 01
  01-01-01-02-02-18: its track repeats that of repetition 01
published_folds:  # test actors, from Luna-Jiménez et al. 2022
  - [02, 05, 14, 15, 16]
  - [03, 06, 07, 13, 18]
  - [10, 11, 12, 19, 20]
  - [08, 17, 21, 23, 24]
  - [01, 04, 09, 22]
# dlib landmarks from GitHub johnromeroj/Video-Emotion-Classification, which adds no licence of its own
downloads:
  - file: landmarks/Actor_01_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_01_landmarks.csv
    bytes: 3877860
    hash: sha256:c260699913cdf5c2fa8037f79f1f0bf77c0de8a1decd6633ed61cdd18fead6c5
  - file: landmarks/Actor_02_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_02_landmarks.csv
    bytes: 3915182
    hash: sha256:3f7b0ac68977ce670a559c2875fb71edb5f51065281e74f501c75d517a6fc6e6
  - file: landmarks/Actor_03_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_03_landmarks.csv
    bytes: 3884844
    hash: sha256:9b2208b9086d0c4cf3d3d9f3b46746ebff6672d484f5a5344c519de9be2d5b64
  - file: landmarks/Actor_04_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_04_landmarks.csv
    bytes: 3753421
    hash: sha256:beda448aaa61a17666b761e5557bb2f65b22f3d314c769bf1c31caaa3152b641
  - file: landmarks/Actor_05_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_05_landmarks.csv
    bytes: 3862222
    hash: sha256:0cb7000d108748d79dfa240bc62aa0b8fc5156c40639363d8587d55d814ecaa1
  - file: landmarks/Actor_06_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_06_landmarks.csv
    bytes: 3914030
    hash: sha256:f4a78a1c31277f0b47dd8829b86fb8c0f8910217c3e93c69758c80612036e850
  - file: landmarks/Actor_07_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_07_landmarks.csv
    bytes: 3876612
    hash: sha256:fdc65eae69fff4ddb99801bbc79b477e5cb5052b93e0b3b11605f2d22973c15f
  - file: landmarks/Actor_08_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_08_landmarks.csv
    bytes: 3853062
    hash: sha256:b3e378299edb26b05cf81d1a31a4fdb2443d0deefa7413fb12cfbb9e9f19b742
  - file: landmarks/Actor_09_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_09_landmarks.csv
    bytes: 3604959
    hash: sha256:d2d390d12bd5c65ace90fd58a3007d559da45533d66c96dc4267c1d1c41525be
  - file: landmarks/Actor_10_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_10_landmarks.csv
    bytes: 3875520
    hash: sha256:fff32327964b284e2b80779b7797e100d30b6f6cc0e87a504b25d6498137ac45
  - file: landmarks/Actor_11_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_11_landmarks.csv
    bytes: 3555456
    hash: sha256:bf27933924f81dc46436a7c8d2f1f42600df258812cb844f33820855430614b2
  - file: landmarks/Actor_12_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_12_landmarks.csv
    bytes: 3880662
    hash: sha256:f75efc9a986d07783cc3811120c29754af86083391ea59bfddec058c14c9e841
  - file: landmarks/Actor_13_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_13_landmarks.csv
    bytes: 3440928
    hash: sha256:ac61d2494976beed29c3ab0cd9a50f481a8cf7b1097bb7fc203b5184cf9a8f97
  - file: landmarks/Actor_14_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_14_landmarks.csv
    bytes: 3804097
    hash: sha256:e9b01ce0bfca58b1f941440692b1a3da8d4525821c787973926e7d669033d7c8
  - file: landmarks/Actor_15_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_15_landmarks.csv
    bytes: 3612892
    hash: sha256:fd6aabee1cce667a6762e0288da01c8ab21c74c7f161f033d6d8a4a5624085a0
  - file: landmarks/Actor_16_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_16_landmarks.csv
    bytes: 3857034
    hash: sha256:cc7e8aee39ec648765324c85a998c06997ac0db30bbb491bd166f070a09c4901
  - file: landmarks/Actor_17_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_17_landmarks.csv
    bytes: 3794285
    hash: sha256:1dc2fbd402dc81699947df576882fab430e5982ef2c18d0043c5f4f0057cfc24
  - file: landmarks/Actor_18_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_18_landmarks.csv
    bytes: 3876688
    hash: sha256:3521d3841f5a4dc0ccb17c75f30923f180972daa8cd7d86e637700a0d0c84f7f
  - file: landmarks/Actor_19_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_19_landmarks.csv
    bytes: 4002836
    hash: sha256:fa4477039fa5980565f47813625244d9692390d9ab628bb5880edddd25fd2bb6
  - file: landmarks/Actor_20_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_20_landmarks.csv
    bytes: 3852491
    hash: sha256:a788024aa7e902d924b5c881e340d14671aea205816c24a1a0292a2d5c2690e3
  - file: landmarks/Actor_21_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_21_landmarks.csv
    bytes: 4056856
    hash: sha256:840711fe9c74d683e494dc44da3b8ca0952caf16f9dba1f06a6f38a6efa413be
  - file: landmarks/Actor_22_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_22_landmarks.csv
    bytes: 3847289
    hash: sha256:53c63490446727615840642958f0db6220687a63866fcc826bedd951c52f20fc
  - file: landmarks/Actor_23_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_23_landmarks.csv
    bytes: 3736626
    hash: sha256:dda19e049088767a3634bd68d355cff8f2a3f19b5c83083c85ca2407d9e3ddfe
  - file: landmarks/Actor_24_landmarks.csv
    url: https://raw.githubusercontent.com/johnromeroj/Video-Emotion-Classification/fc1ae73c6a6f399f2d1efd67a7abd5a27e56f18d/Data/Video/Landmarks/Actor_24_landmarks.csv
    bytes: 4088014
    hash: sha256:e825be31d8566a1a192cc137ea287326a426ad3236dcb85ebec5660a6a157569
