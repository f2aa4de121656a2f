"""Small corpora in each layout on disk. Every value in them is made up."""

import numpy as np
import pandas as pd

PHONES = ["B", "AA", "S", "IY", "K", "UW"]
OPENING = dict(zip(PHONES, [0.0, 1.0, 0.2, 0.4, 0.5, 0.3]))


def timed(start, count, length=0.1):
    return [
        (round(start + i * length, 3), round(start + (i + 1) * length, 3), PHONES[i % 6])
        for i in range(count)
    ]


def textgrid(intervals, tier="phones", short=False):
    end = intervals[-1][1]
    lines = [("xmin", 0), ("xmax", end), ("tiers?", "<exists>"), ("size", 1), ("item []:", None)]
    lines += [("item [1]:", None), ("class", '"IntervalTier"'), ("name", f'"{tier}"')]
    lines += [("xmin", 0), ("xmax", end), ("intervals: size", len(intervals))]
    for number, (start, stop, label) in enumerate(intervals, start=1):
        lines += [(f"intervals [{number}]:", None), ("xmin", start), ("xmax", stop)]
        lines += [("text", f'"{label}"')]
    if short:
        body = [str(value) for _, value in lines if value is not None]
    else:
        body = [key if value is None else f"{key} = {value} " for key, value in lines]
    return "\n".join(['File type = "ooTextFile"', 'Object class = "TextGrid"', "", *body, ""])


def write_folder(
    root, speakers=("s1", "s2", "s3"), per_speaker=6, rate=30, phones=True, seconds=1.5
):
    """`smile` shows the label, and `jaw` the phone."""
    rng, rows = np.random.default_rng(len(speakers)), []
    for name in ("tracks", "phones"):
        (root / name).mkdir(parents=True)
    intervals = timed(0.2, round(10 * seconds) - 4)
    times = np.arange(0, seconds, 1 / rate)
    jaw = np.interp(times, [a + 0.05 for a, *_ in intervals], [OPENING[p] for *_, p in intervals])
    for speaker in speakers:
        for index in range(per_speaker):
            turn, label = f"{speaker}_{index}", ["neutral", "happy"][index % 2]
            noise = rng.normal(0, 0.1, (2, len(times)))
            track = {
                "time": times,
                "jaw": jaw + noise[0],
                "smile": index % 2 + noise[1],
                "still": 0,
            }
            pd.DataFrame(track).round(5).to_csv(root / "tracks" / f"{turn}.csv", index=False)
            if phones:
                (root / "phones" / f"{turn}.TextGrid").write_text(textgrid(intervals))
            rows.append(f"{turn},{speaker},{label}\n")
    (root / "turns.csv").write_text("turn,speaker,label\n" + "".join(rows))
    return root


def numbered(stem, first, last):
    return [f"{stem}{n}" for n in range(first, last + 1)]


MARKERS = [
    *numbered("CH", 1, 3) + numbered("FH", 1, 3) + numbered("LC", 1, 8) + numbered("RC", 1, 8),
    *["LLID", "RLID", "MH", "MNOSE", "LNSTRL", "TNOSE", "RNSTRL"],
    *numbered("LBM", 0, 3)
    + numbered("RBM", 0, 3)
    + numbered("LBRO", 1, 4)
    + numbered("RBRO", 1, 4),
    *numbered("Mou", 1, 8) + ["LHD", "RHD"],
]
CODES = ["neu", "hap", "ang", "sad", "exc", "fru", "xxx"]
DIALOGS = ["impro01", "script01_1", "impro05a"]


def mocap_text(values):
    """`values` is (frames, 55, 3)."""
    axes = " ".join(f"{axis}{n:02}" for n in [*range(1, 54), 60, 61] for axis in "XYZ")
    pattern = "%d" + " %.5f" * 166
    rows = [pattern % (1200 + i, 0.0041 + i / 119.88, *v.ravel()) for i, v in enumerate(values)]
    return "\n".join(["Frame# Time " + " ".join(MARKERS), axes, *rows, ""]).replace("nan", "NaN")


def mocap_values(rng, frames, code="neu"):
    values = rng.normal(0, 1, (frames, 55, 3)) + np.arange(55)[:, None]
    values[:, 45:53] += 2 * (
        np.arange(24).reshape(8, 3) % 4 == CODES.index(code.replace("exc", "hap"))
    )
    values[:, MARKERS.index("TNOSE")] = 0
    return values


def phseg_text(count):
    lines = ["\t SFrm  EFrm   SegAScr Phone", f"\t{0:5} {9:5} {-1000:9} SIL"]
    for i in range(count):
        lines.append(f"\t{10 + 10 * i:5} {19 + 10 * i:5} {-2000:9} {PHONES[i % 6]} SIL AY i")
    return "\n".join([*lines, " Total score:     -120000", ""])


def iemocap_file(root, turn, kind="MOCAP_rotated"):
    suffix = ".txt" if kind == "MOCAP_rotated" else ".phseg"
    return (
        root / f"Session{turn[4]}" / "sentences" / kind / turn.rsplit("_", 1)[0] / (turn + suffix)
    )


def write_iemocap(root, sessions=2, per_dialog=7, seconds=1.0):
    rng = np.random.default_rng(0)
    pool = {
        c: [mocap_text(mocap_values(rng, int(120 * seconds), c)) for _ in range(3)] for c in CODES
    }
    for session in range(1, sessions + 1):
        labels = root / f"Session{session}" / "dialog" / "EmoEvaluation"
        (labels / "Categorical").mkdir(parents=True)
        for wearer, (take, scene) in [(w, d) for w in "FM" for d in enumerate(DIALOGS)]:
            dialog, blocks = f"Ses0{session}{wearer}_{scene}", []
            for talker, index in [(t, i) for t in "FM" for i in range(per_dialog)]:
                turn, code = f"{dialog}_{talker}{index:03}", CODES[index % 7]
                blocks.append(
                    f"[1.0000 - 2.0000]\t{turn}\t{code}\t[2.0, 2.5, 3.0]\nC-E1:\tOther;\t()\n"
                )
                texts = {
                    "MOCAP_rotated": pool[code][take],
                    "ForcedAlignment": phseg_text(int(10 * seconds) - 2),
                }
                for kind, text in texts.items():
                    file = iemocap_file(root, turn, kind)
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_text(text if talker == wearer else text[:5000])
            heading = "% [START_TIME - END_TIME] TURN_NAME EMOTION [V, A, D]\n"
            (labels / f"{dialog}.txt").write_text("\n".join([heading, *blocks]))
            (labels / f"._{dialog}.txt").write_bytes(b"\x00\x05\x16\x07\xff\xfe")
            (labels / "Categorical" / f"{dialog}_e1_cat.txt").write_text(blocks[0])
    (root / "Documentation").mkdir()
    for name in ("README.txt", ".DS_Store", "Documentation/phonemes.txt"):
        (root / name).write_bytes(b"\xff\x00")
    return root


UNITS = [1, 2, 4, 5, 6, 7, 9, 10, 12, 14, 15, 17, 20, 23, 25, 26, 45]


def write_semaine(root, sessions=5, turns=12, lag=2.0):
    """AU25 shows arousal and AU12 valence; raters follow `lag` seconds behind."""
    rng = np.random.default_rng(0)
    for name in ("tracks", "phones"):
        (root / name).mkdir(parents=True)
    times = np.arange(0, 4 * turns + 4, 0.04)
    for number in range(1, sessions + 1):
        folder = root / "Sessions" / str(number)
        folder.mkdir(parents=True)
        (folder / "session.xml").write_text(f'<session recording="{number}" character="Poppy"/>')
        knots = np.arange(0, times[-1] + 2, 2)
        state = {d: np.interp(times, knots, rng.uniform(-0.8, 0.8, len(knots))) for d in "AV"}
        track = {"frame": np.arange(len(times)) + 1, "timestamp": times, "success": 1}
        track |= {f"AU{n:02}_r": rng.normal(1, 0.2, len(times)) for n in UNITS}
        track["AU25_r"] += state["A"]
        track["AU12_r"] += state["V"]
        pd.DataFrame(track).round(3).to_csv(root / "tracks" / f"{number}.csv", index=False)
        for who, offset in [("user", 500), ("operator", 2600)]:
            blocks = [
                f"---recording {number} turn {k}---\n{at} {at + 800} HELLO\n"
                f"{at + 800} {at + 1600} <LAUGH>\n.\n"
                for k, at in enumerate(range(offset, 4000 * turns, 4000))
            ]
            blocks.append(f"---recording {number} turn {turns}---\n.\n")
            (folder / f"wordLevel_alignedTranscript_{number}_Poppy_{who}").write_text(
                "".join(blocks)
            )
        intervals = [phone for k in range(turns) for phone in timed(0.5 + 4 * k, 16)]
        (root / "phones" / f"{number}.TextGrid").write_text(textgrid(intervals))
        traces = {
            f"R{r}S{number}TUCPoD{d}": state[d][: len(times) - 100 * r]
            for d in "AV"
            for r in (1, 2)
        }
        traces |= {
            f"R1S{number}{kind}": -state["A"] * 9 for kind in ("TUCPoDAn", "TUCPoDAm", "TOCPoDA")
        }
        for name, trace in traces.items():
            lines = [f"{time + lag:.2f} {value:.4f}" for time, value in zip(times, trace)]
            (folder / f"{name}.txt").write_text("\n".join([*lines[:9], "", *lines[9:], ""]))
    rows = "".join(f"{number},u{number}\n" for number in range(1, sessions + 1))
    (root / "speakers.csv").write_text("session,speaker\n" + rows)
    return root
