"""Georeferenced rasters: masks and coordinates against rasterio, and costs against scikit-image."""

import http.server
import io
import json
import math
import pickle
import sys
import threading

import numpy as np
import pytest
import rasterio
from helpers import ROOT
from rasterio import Affine
from rasterio.warp import transform as reproject
from skimage.graph import MCP_Geometric

import mazewalk as mw

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

UTM = Affine(30, 0, 500_000, 0, -30, 5_000_000)
COSTS = np.random.default_rng(0).uniform(1, 9, (20, 30)).astype("f4")
GAP = np.zeros(COSTS.shape, bool)
GAP[3:18, 16:] = True
# A transform, its system, and a cell's metres down and across, from the ellipsoid's formulas.
PLACES = {
    "metres": (UTM, "EPSG:32633", (30, 30)),
    "oblong": (Affine(10, 0, 500_000, 0, -25, 5_000_000), "EPSG:32633", (25, 10)),
    "turned": (UTM @ Affine.rotation(25) @ Affine.scale(1, 2), "EPSG:32633", (60, 30)),
    "south up": (Affine(5, 0, 500_000, 0, 5, 5_000_000), "EPSG:32733", (5, 5)),
    "feet": (Affine(100, 0, 6e6, 0, -100, 2e6), "EPSG:2227", (30.48006, 30.48006)),
    "degrees": (Affine(0.001, 0, 10, 0, -0.001, 60.01), "EPSG:4326", (111.4123, 55.8000)),
    "past 180": (Affine(0.001, 0, 200, 0, -0.001, 60.01), "EPSG:4326", (111.4123, 55.8000)),
    "Mercator": (Affine(100, 0, 1e6, 0, -100, 8_400_737.89), "EPSG:3857", (50.04166, 50.12599)),
    "no code": (UTM, "+proj=tmerc +lon_0=14.3 +x_0=500000 +ellps=GRS80", (30, 30)),
    "no system": (UTM, None, (30, 30)),
}


def written(path, values=COSTS, transform=UTM, crs="EPSG:32633", driver="GTiff", then=None, **profile):
    bands = values.reshape(-1, *values.shape[-2:])
    with rasterio.open(path, "w", driver, *bands.shape[::-1], crs, transform, values.dtype, **profile) as file:
        file.write(bands)
        if then:
            then(file)
    return path


@pytest.mark.parametrize(("transform", "crs", "spacing"), PLACES.values(), ids=PLACES)
def test_metres_and_positions(run, tmp_path, transform, crs, spacing):
    values = np.where(GAP.T[:20].repeat(2, 1)[:, :30], 0, COSTS)
    maze = mw.load(file := written(tmp_path / "cost.tif", values, transform, crs), costs=True)
    assert (maze.spacing, maze.charge, maze.frame.scale) == (pytest.approx(spacing, rel=1e-5), "mean", 1)
    totals, _ = MCP_Geometric(values, sampling=maze.spacing).find_costs([(2, 3)])
    assert np.allclose(mw.cost_map(maze, (2, 3), moves=8), totals, rtol=1e-12)
    with rasterio.open(file) as raster:
        cells = np.argwhere(COSTS)
        positions = np.transpose(raster.xy(*cells.T))
        assert (maze.frame.crs and rasterio.CRS.from_user_input(maze.frame.crs)) == raster.crs
        frame = mw.Frame.from_transform(raster.transform, raster.crs)
    made = mw.Maze(np.zeros(COSTS.shape), costs=values, charge="mean", frame=frame)
    mw.save(maze, tmp_path / "cost.npz")
    for copy in (maze, made, pickle.loads(pickle.dumps(maze)), mw.load(tmp_path / "cost.npz")):
        assert copy == maze and copy.frame == maze.frame == mw.inflate(copy, radius_m=1).replace(block=(0, 0)).frame
    assert np.allclose(maze.frame.from_cells(cells), positions, rtol=1e-14)
    assert np.array_equal(maze.frame.to_cells(positions), cells)

    ends = positions[[2 * 30 + 3, -1]]
    lonlats = np.transpose(reproject(crs, "EPSG:4326", *ends.T)) if crs else ends
    lonlats[:, 0] -= 360 * (lonlats[:, 0] > 180) * bool(crs)
    flags = ["--start-xy", "{},{}".format(*ends[0]), f"--goal-{'lonlat' if crs else 'xy'}", "{},{}".format(*lonlats[1])]
    for name in ("cost.tif --costs", "cost.npz"):
        result = run("solve", *name.split(), *flags, "--json")
        answer = json.loads(result.stdout)
        assert answer["cost"] == pytest.approx(totals[-1, -1]) and "eight moves" in result.stderr
        assert answer["length_m"] == pytest.approx(np.hypot(*(np.diff(answer["path"], axis=0) * spacing).T).sum(), 1e-5)
        assert np.allclose([answer["path_xy"][0], answer["path_xy"][-1]], ends, rtol=1e-12)
    result = run("solve", "cost.npz", *flags, "-o", "route.geojson")
    if crs:
        (line,) = json.loads((tmp_path / "route.geojson").read_text())["features"]
        assert np.allclose(np.take(line["geometry"]["coordinates"], [0, -1], 0), lonlats, rtol=0, atol=1e-8)
        assert [line["properties"][key] for key in ("cost", "length_m")] == [answer["cost"], answer["length_m"]]
    else:
        assert "names no coordinate system" in result.stderr and not (tmp_path / "route.geojson").exists()
    run("steps", "cost.npz", *flags[:2], "-o", "map.tif")
    with rasterio.open("map.tif") as ours, rasterio.open(file) as raster:
        assert (ours.transform, ours.crs) == (raster.transform, raster.crs) and np.allclose(ours.read(1), totals)


def test_a_corridor_and_a_map_with_no_path(run, tmp_path):
    maze = mw.load(written(tmp_path / "cost.tif", np.where(GAP, np.nan, COSTS)), costs=True)
    assert run("steps", "cost.tif", "--costs", "--detours", "--limit", 90, "-o", "corridor.tif").exit_code == 0
    with rasterio.open("corridor.tif") as file:
        assert np.array_equal(file.read_masks(1) > 0, mw.detour_map(maze, moves=8) <= 90)
    mw.save(maze.replace(block=[(row, 5) for row in range(20)]), "cut.npz")
    assert run("solve", "cut.npz", "-o", "route.geojson").exit_code == 1
    assert json.loads((tmp_path / "route.geojson").read_text())["features"] == []
    assert "Its longitude runs from 15 to" in run("solve", "cut.npz", "--start-lonlat", "45.1,15").stderr


@pytest.mark.parametrize("dtype", ["f4", "f8", "u1", "i2"])
@pytest.mark.parametrize("way", ["value", "largest", "inner mask", "mask file", "aux file", "alpha", "sparse"])
@pytest.mark.parametrize("costs", [True, False])
def test_walls_are_where_the_mask_says(tmp_path, dtype, way, costs):
    values, file = (COSTS if costs else COSTS > 8).astype(dtype), tmp_path / "map.tif"
    no_data = (-np.inf if "f" in dtype else np.iinfo(dtype).max) if way == "largest" else 99
    filled = np.where(GAP, no_data, values).astype(dtype)
    if "mask" in way:
        with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=way == "inner mask"):
            written(file, filled, then=lambda it: it.write_mask(~GAP))
    elif way == "aux file":
        band = '<PAMRasterBand band="1"><NoDataValue>99</NoDataValue></PAMRasterBand>'
        written(file, filled).with_suffix(".tif.aux.xml").write_text(f"<PAMDataset>{band}</PAMDataset>")
    elif way == "alpha":
        written(file, np.array([filled, ~GAP * 255], "u1"), alpha="yes")
    elif way == "sparse":
        filled[:, 16:] = no_data
        written(file, filled, nodata=no_data, tiled=True, blockxsize=16, blockysize=16, sparse_ok=True)
    else:
        written(file, filled, nodata=no_data)
    with rasterio.open(file) as raster:
        truth = raster.read(1, masked=True)
    maze = mw.load(file, costs=costs)
    assert truth.mask[GAP].all() and np.array_equal(maze.walls, truth.mask | ((truth.data == 1) & (not costs)))
    assert not costs or np.array_equal(maze.costs, truth.astype(float).filled(np.inf))


def test_bands_scales_and_world_files(tmp_path):
    def scale(file):
        file.scales, file.offsets = (0.5, 1), (2, 0)

    stack = np.array([COSTS, COSTS + 1], "u1")
    file = written(tmp_path / "bands.tif", stack, then=scale)
    with pytest.raises(mw.MazeError, match="has 2 bands"):
        mw.load(file, costs=True)
    assert np.array_equal(mw.load(io.BytesIO(file.read_bytes()), costs=True, index=1).costs, stack[1])
    assert np.array_equal(mw.load(file, costs=True, grid="cube").costs, [stack[0] / 2 + 2, stack[1]])
    plain = written(tmp_path / "plain.tif", GAP.astype("u1"), None, None)
    plain.with_suffix(".tfw").write_text("2\n0\n0\n-3\n101\n198.5\n")
    assert (maze := mw.load(plain)) == mw.Maze(GAP, spacing=(3, 2), charge="mean")
    assert maze.frame.from_cells((0, 0)) == (101, 198.5)
    plain.with_suffix(".prj").write_text("\n" + rasterio.CRS.from_epsg(2263).to_wkt(version="WKT2_2019"))
    assert mw.load(plain).spacing == pytest.approx((0.9144, 0.6096), 1e-5)


def test_obstacles_among_cells_with_no_data(tmp_path):
    file = written(tmp_path / "obstacles.tif", GAP.astype("u1"), nodata=0)
    assert mw.load(file).walls.all() and np.array_equal(mw.load(file, unknown="open").walls, GAP)


@pytest.mark.parametrize(
    ("transform", "crs", "words"),
    [
        (Affine(0.1, 0, 10, 0, -0.1, 60), "EPSG:4326", r"changes by 5\.\d%.*Reproject.*spacing="),
        (Affine(1e4, 0, 1e6, 0, -1e4, 8e6), "EPSG:3857", "changes by"),
        (UTM @ Affine.shear(20), "EPSG:32633", "sheared"),
        (Affine(0.001, 0, 10, 0, -0.001, 60), None, "look like degrees"),
        (Affine(0.1, 0, 0, 0, -0.1, 60), None, "look like degrees"),
        (Affine(463, 0, 1_890_000, 0, -463, 4_990_000), "ESRI:54008", "sheared"),
    ],
)
def test_cells_of_no_one_size_need_a_spacing(run, tmp_path, transform, crs, words):
    with pytest.raises(mw.MazeError, match=words):
        mw.load(file := written(tmp_path / "map.tif", COSTS, transform, crs), costs=True)
    assert mw.load(file, costs=True, spacing=(2, 1)).frame.scale == 1
    assert json.loads(run("solve", file, "--costs", "--spacing", 2, "--moves", 4, "--json").stdout)["length_m"] == 96


def test_a_length_stays_in_metres_whatever_the_spacing():
    for frame in (mw.Frame.from_origin(30), mw.Frame.from_transform(UTM, "EPSG:32633")):
        maze = mw.Maze(np.zeros((2, 5)), frame=mw.Frame.from_transform((7, 0, 0, 0, 3, 0))).replace(frame=frame)
        for changed in (maze, maze.replace(spacing=None), maze.replace(spacing=4), maze.replace(spacing=(30, 30))):
            assert mw.solve(changed).length * changed.frame.scale == 150
        with pytest.raises(mw.MazeError, match="30 m down and 30 m across"):
            maze.replace(spacing=(1, 2))
    assert maze.replace(frame=None).frame == mw.Maze(maze.walls).frame


def test_a_ros_message_is_its_file_upside_down(tmp_path):
    office = mw.load(ROOT / "examples/office.yaml")
    live = mw.Maze(office.walls[::-1], frame=mw.Frame.from_origin(0.05))
    assert np.allclose(live.frame.from_cells((79 - 7, 9)), office.frame.from_cells((7, 9)))
    assert np.array_equal(mw.inflate(live, radius_m=0.2).walls[::-1], mw.inflate(office, radius_m=0.2).walls)
    turned = mw.Frame.from_origin(2, 10, 20, math.pi / 2)
    assert turned.from_cells((0, 3)) == pytest.approx((9, 27)) and turned.to_cells((9, 27)) == (0, 3)
    mw.draw(office, steps=mw.step_map(office, (7, 9))).save(tmp_path / "map.tif")
    with rasterio.open(tmp_path / "map.tif") as file:
        assert next(file.sample([office.frame.from_cells((7, 9))])) == 0


def test_a_disc_on_oblong_cells():
    walls = np.random.default_rng(1).random((15, 20)) < 0.03
    maze = mw.inflate(mw.Maze(walls, frame=mw.Frame.from_transform((2, 0, 0, 0, -5, 0))), radius_m=5.2)
    squares = np.argwhere(np.pad(walls, 1, constant_values=True)) - 1
    gaps = (np.abs(np.argwhere(np.ones_like(walls))[:, None] - squares) - 0.5).clip(0) * (5, 2)
    assert np.array_equal(maze.walls.ravel(), np.linalg.norm(gaps, axis=2).min(axis=1) < 5.2)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: mw.Frame.from_origin(0), "above 0"),
        (lambda: mw.Frame.from_transform((0, 30, 0, 0, 0, -30)), "not in GDAL's"),
        (lambda: mw.Frame.from_transform(UTM.to_gdal()), "not in GDAL's"),
        (lambda: mw.Frame.from_transform((1, 2, 3)), "six numbers"),
        (lambda: mw.Frame.from_transform(UTM, "EPSG:1"), "is unknown"),
        (lambda: mw.Maze([[0]], frame=mw.load(ROOT / "examples/valley.tif", costs=True).frame), "a 90x150 map"),
        (lambda: mw.Frame.from_transform((0, 30, 0, 900, 0, -30)), "not in GDAL's"),
        (lambda: mw.Maze([[0]], frame=UTM), "Give one from"),
        (lambda: mw.Maze([[0]], grid="hex-odd-r", frame=mw.Frame.from_origin(1)), "flat square grids"),
        (lambda: mw.Maze([[0]], (0.0, 0.0), frame=mw.Frame.from_origin(1)), "given in floats"),
    ],
)
def test_a_bad_frame(call, words):
    with pytest.raises(mw.MazeError, match=words):
        call()


HEADER = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\n"


@pytest.mark.parametrize(
    "text",
    [
        "cellsize 10\nNODATA_value 1e+30\n1 1.0e+30 0\n0.1 2 3\n",
        "cellsize 10\nNODATA_value -9999.0\n1 -9999\n0 0.1\n2 3",
        "dx 10\ndy 4\nnodata_value nan\n\n 1 nan 0 0.1 2 3",
        "CELLSIZE 10\r\nNODATA_VALUE 9\r\n1 9,0 0\r\n0,1 2 3\r\n",
    ],
)
def test_an_esri_raster(text):
    maze = mw.parse(HEADER + text, costs=True)
    assert maze.costs.tolist() == [[1, math.inf, 0], [0.1, 2, 3]] and maze.spacing == (4 if "dy" in text else 10, 10)


def test_an_esri_raster_with_its_system_or_a_slip(tmp_path):
    maze = mw.load(written(tmp_path / "map.asc", GAP.astype("i2"), driver="AAIGrid"))
    assert np.array_equal(maze.walls, GAP) and rasterio.CRS.from_user_input(maze.frame.crs).to_epsg() == 32633
    for rows, words in (("1 1 1\n1 1", "5 values"), ("1 1 1\n" * 3, "9 values"), ("1 x 1\n1 1 1", "holds 'x'")):
        with pytest.raises(mw.MazeError, match=words):
            mw.parse(f"{HEADER}cellsize 1\n{rows}", costs=True)


def test_without_the_extra(tmp_path, monkeypatch):
    file = written(tmp_path / "map.tif")
    monkeypatch.setitem(sys.modules, "rasterio", None)
    for load in (lambda: mw.load(file), lambda: mw.parse(f"{HEADER}cellsize 1\n0 0 0\n0 0 0")):
        with pytest.raises(mw.MazeError, match=r'pip install "\.\[gis\]"'):
            load()
    assert mw.Maze([[0]], frame=mw.Frame.from_transform((2, 0, 0, 0, -3, 0))).spacing == (3, 2)


def test_no_file_sends_gdal_elsewhere(tmp_path):
    asked = []

    class Spy(http.server.BaseHTTPRequestHandler):
        def parse_request(self):
            asked.append(self.raw_requestline)

    with http.server.HTTPServer(("127.0.0.1", 0), Spy) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/a.tif"
        virtual = (
            '<VRTDataset rasterXSize="30" rasterYSize="20">'
            '<Metadata><MDI key="INTERNAL_MASK_FLAGS_1">2</MDI></Metadata>'
            f'<VRTRasterBand dataType="Byte" band="1"><SimpleSource><SourceFilename>/vsicurl/{url}</SourceFilename>'
            "</SimpleSource></VRTRasterBand></VRTDataset>"
        )
        overviews = f'<Metadata domain="OVERVIEWS"><MDI key="OVERVIEW_FILE">{url}</MDI></Metadata>'
        notes = [f"<PAMDataset>{it}</PAMDataset>" for it in (overviews, f"<SRS>{url}</SRS>")]
        for number, (end, text) in enumerate([("", virtual), (".msk", virtual), *((".aux.xml", it) for it in notes)]):
            file = written(tmp_path / f"{number}.tif")
            file.with_suffix(f".tif{end}").write_text(text)
            with pytest.raises(mw.MazeError):
                mw.load(file, costs=True, format="raster")
        file = written(tmp_path / "ignored.tif")
        file.with_suffix(".tif.ovr").write_text(virtual)
        mw.save(mw.load(file, costs=True), tmp_path / "map.npz")
        arrays = dict(np.load(tmp_path / "map.npz"))
        note = json.loads(arrays["mazewalk"].item())
        note["position"]["crs"] = url
        np.savez(tmp_path / "map.npz", **arrays | {"mazewalk": np.array(json.dumps(note).encode())})
        with pytest.raises(mw.MazeError, match="is unknown"):
            mw.draw(maze := mw.load(tmp_path / "map.npz"), mw.solve(maze)).save(tmp_path / "route.geojson")
        server.shutdown()
    assert asked == []
