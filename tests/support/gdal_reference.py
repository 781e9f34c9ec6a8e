"""Prints, as JSON, what GDAL reads from the named files, in the form of `tellurion terrain`. `at`
names the pixel a third of the way across and half way down, and `at_m` is its height.
"""
import json
import sys

from osgeo import gdal

gdal.UseExceptions()
gdal.PushErrorHandler("CPLQuietErrorHandler")


def read(path):
    dataset = gdal.Open(path)
    band = dataset.GetRasterBand(1)
    is_valid = band.GetMaskBand().ReadAsArray() > 0
    heights = band.ReadAsArray().astype(float) * (band.GetScale() or 1) + (band.GetOffset() or 0)
    transform = dataset.GetGeoTransform(can_return_null=True)
    column, row = band.XSize // 3, band.YSize // 2
    return {
        "at": f"{column},{row}",
        "width": band.XSize,
        "height": band.YSize,
        "metres_per_pixel": transform and transform[1],
        "min_m": heights[is_valid].min(),
        "max_m": heights[is_valid].max(),
        "missing": int((~is_valid).sum()),
        "at_m": heights[row, column] if is_valid[row, column] else None,
    }


print(json.dumps([read(path) for path in sys.argv[1:]]))
