# The simulator's face, drawn by us and measured from nobody. Millimetres from the nose tip:
# x to the speaker's left, y backwards, z up. Only the middle and the left half are listed.
mirror: {Mou5: Mou1, Mou4: Mou2, Mou6: Mou8, CH3: CH1, FH3: FH1}  # and Lxx gives Rxx
rest:
  {FH2: [0, 22, 92], FH3: [32, 28, 90], MH: [0, 20, 46], MNOSE: [0, 9, 22], TNOSE: [0, 0, 0],
   LNSTRL: [17, 16, -4], LLID: [32, 30, 41], LBM0: [10, 20, 68], LBM1: [23, 22, 72],
   LBM2: [38, 28, 73], LBM3: [52, 38, 69], LBRO1: [14, 20, 55], LBRO2: [27, 22, 59],
   LBRO3: [41, 28, 59], LBRO4: [54, 40, 53], LC1: [48, 42, -36], LC2: [62, 55, -5],
   LC3: [56, 46, 24], LC4: [31, 24, -11], LC5: [47, 35, 3], LC6: [32, 25, 8], LC7: [40, 33, 23],
   LC8: [23, 28, 26], Mou3: [0, 11, -24], Mou4: [13, 14, -25], Mou5: [27, 27, -34],
   Mou6: [13, 16, -41], Mou7: [0, 13, -43], CH2: [0, 19, -72], CH3: [21, 27, -66]}
# How one unit of each articulator moves the markers, and which action units it drives.
articulators:
  jaw:
    markers: {Mou7: [0, 3, -11], Mou6: [0, 3, -10], Mou5: [-1, 1, -4], CH2: [0, 6, -11],
              CH3: [0, 5, -10], LC1: [-1, 1, -4], LC4: [0, 0, -1], LC2: [0, 0, -1]}
    units: {AU25: 1.2, AU26: 1.5, AU24: -0.3}
  spread:
    markers: {Mou5: [5, 3, 0], Mou4: [2, 1, 0], Mou6: [2, 1, 0], LC1: [3, 2, 0], LC4: [1, 1, 0],
              CH3: [1, 0, 0]}
    units: {AU20: 1.2, AU14: 0.6, AU12: 0.5}
  round:
    markers: {Mou5: [-6, -6, 0], Mou4: [-2, -5, 0], Mou3: [0, -5, 1], Mou6: [-2, -5, 0],
              Mou7: [0, -5, -1], LC1: [-3, -3, 0], LC4: [-1, -2, -1], CH2: [0, -1, 0]}
    units: {AU18: 1.4, AU23: 0.6, AU20: -0.4}
  press:
    markers: {Mou3: [0, 1, -3], Mou4: [0, 1, -2], Mou7: [0, 2, 4], Mou6: [0, 2, 3], CH2: [0, 0, 1]}
    units: {AU24: 1.2, AU28: 0.7, AU23: 0.5, AU25: -0.8}
  sneer:
    markers: {Mou3: [0, -1, 4], Mou4: [0, -1, 4], LC4: [0, 0, 3], LNSTRL: [1, 0, 2], LC6: [0, 0, 2]}
    units: {AU10: 1.4, AU09: 0.7, AU25: 0.4}
  smile:
    markers: {Mou5: [4, 4, 6], Mou4: [2, 2, 2], Mou3: [0, 1, 1], Mou6: [2, 2, 1], LC1: [3, 2, 4],
              LC4: [2, 0, 3], LC5: [2, 0, 3], LC6: [1, 0, 3], LC2: [2, 0, 2], LC7: [0, 0, 2],
              LC3: [1, 0, 2], LC8: [0, 0, 1]}
    units: {AU12: 1.5, AU06: 1.0, AU14: 0.4, AU15: -0.8}
  chin:
    markers: {CH2: [0, -2, 5], CH3: [0, -1, 3], Mou7: [0, -2, 2], Mou6: [0, -1, 1], Mou5: [0, 0, -1]}
    units: {AU17: 1.4, AU15: 0.5}
  brow:
    markers: {LBRO1: [0, 0, 5], LBRO2: [0, 0, 6], LBRO3: [0, 0, 5], LBRO4: [0, 0, 3],
              LBM0: [0, 0, 4], LBM1: [0, 0, 5], LBM2: [0, 0, 4], LBM3: [0, 0, 3], FH2: [0, 0, 2],
              FH3: [0, 0, 2], MH: [0, 0, 1]}
    units: {AU01: 1.3, AU02: 1.2}
  frown:
    markers: {LBRO1: [-3, -1, -4], LBRO2: [-2, 0, -3], LBRO3: [-1, 0, -1], LBM0: [-2, -1, -3],
              LBM1: [-2, 0, -2], MH: [0, -1, -2], FH2: [0, 0, -1]}
    units: {AU04: 1.5, AU07: 0.5}
  lid:
    markers: {LLID: [0, -1, -4], LC7: [0, 0, 1], LC8: [0, 0, 1]}
    units: {AU43: 1.0, AU45: 0.6, AU05: -0.8}
# Each viseme's target, and how strongly it holds the lips against its neighbours and the emotion.
visemes:
  p: {hold: 4.0, jaw: -0.1, press: 1.0}
  f: {hold: 3.0, press: 0.6, sneer: 0.5, chin: 0.5}
  t: {hold: 0.7, jaw: 0.2, spread: 0.3, sneer: 0.1}
  w: {hold: 2.5, jaw: 0.1, round: 1.0}
  ch: {hold: 2.0, jaw: 0.15, round: 0.6, sneer: 0.6}
  ah: {hold: 1.0, jaw: 0.8, spread: 0.1}
  ey: {hold: 1.2, jaw: 0.85, spread: 0.6, smile: 0.25, sneer: 0.2}
  k: {hold: 0.4, jaw: 0.4, spread: 0.1}
  iy: {hold: 1.2, jaw: 0.35, spread: 0.9, smile: 0.3, sneer: 0.2}
  aa: {hold: 1.5, jaw: 1.3, round: 0.1}
  er: {hold: 1.2, jaw: 0.35, round: 0.5, sneer: 0.2}
  x: {hold: 1.8, jaw: 0.7, round: 0.8}
  uh: {hold: 2.2, jaw: 0.25, round: 1.0}
  sp: {hold: 1.0}
# Each emotion's posture, and its effect on the vigour of articulation.
emotions:
  neutral: {}
  happy: {smile: 0.7, spread: 0.1, sneer: 0.15, brow: 0.35, lid: 0.2, vigour: 0.12}
  angry: {sneer: 0.45, jaw: 0.1, smile: -0.15, press: 0.2, frown: 0.8, lid: -0.3, vigour: 0.3}
  sad: {smile: -0.35, chin: 0.45, brow: 0.3, frown: 0.4, lid: 0.6, vigour: -0.25}
# The same for one unit of each continuous dimension.
dimensions:
  arousal: {jaw: 0.25, sneer: 0.5, spread: 0.2, brow: 0.6, lid: -0.6, vigour: 0.4}
  valence: {smile: 0.9, chin: -0.3, press: -0.15, frown: -0.6}
