"""Draws the ratios of a run as an SVG chart: chart.py RESULTS.json > peers.svg"""

import json
import sys
from html import escape
from pathlib import Path

WIDTH, ROW, LEFT, LONGEST_BAR = 720, 30, 130, 400


def main() -> None:
    summary = json.loads(Path(sys.argv[1]).read_text())["summary"]
    unit = LONGEST_BAR / max(row["ratio"] for row in summary.values())
    height = ROW * (len(summary) + 2)
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"')
    print(' font-family="sans-serif" font-size="14" fill="#222">')
    print('<rect width="100%" height="100%" rx="6" fill="#fff"/>')
    print(f'<text x="{LEFT}" y="24" font-weight="bold">Times as fast as the fastest peer</text>')
    for index, (workload, row) in enumerate(summary.items()):
        top, length = ROW * (index + 1) + 12, unit * row["ratio"]
        label = f"{row['ratio']:.1f} \N{MULTIPLICATION SIGN} {escape(row['fastest_peer'])}"
        print(f'<text x="{LEFT - 10}" y="{top + 15}" text-anchor="end">{escape(workload)}</text>')
        print(f'<rect x="{LEFT}" y="{top}" width="{length:.0f}" height="20" fill="#0b7a99"/>')
        print(f'<text x="{LEFT + length + 8:.0f}" y="{top + 15}">{label}</text>')
    print(f'<path d="M{LEFT + unit:.0f} 36V{height - 18}" stroke="#fff" stroke-dasharray="3"/>')
    print("</svg>")


if __name__ == "__main__":
    main()
