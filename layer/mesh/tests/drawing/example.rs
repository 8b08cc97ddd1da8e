//! The `model` example, on a glTF file made here.

#[expect(dead_code, reason = "its `main` only reads the command line")]
#[path = "../../examples/model/main.rs"]
mod model;

/// A green triangle of height 1 whose one joint rises by `rise` in a second and comes down in the next.
fn rising_triangle(rise: f32) -> (Vec<f32>, &'static str) {
    let corners = [-0.5, 0.0, 0.0, 0.5, 0.0, 0.0, 0.0, 1.0, 0.0];
    let (weights, times) = ([1.0, 0.0, 0.0, 0.0].repeat(3), [0.0, 1.0, 2.0]);
    let places = [0.0, 0.0, 0.0, 0.0, rise, 0.0, 0.0, 0.0, 0.0];
    let json = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}], "nodes": [{"mesh": 0, "skin": 0}, {}],
        "skins": [{"joints": [1]}], "materials": [{"emissiveFactor": [0, 1, 0], "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 4}, "material": 0}]}],
        "animations": [{"channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}], "samplers": [{"input": 2, "output": 3}]}],
        "buffers": [{"uri": "numbers.bin", "byteLength": 144}], "bufferViews": [{"buffer": 0, "byteLength": 144}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-0.5, 0, 0], "max": [0.5, 1, 0]},
            {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC4"},
            {"bufferView": 0, "byteOffset": 84, "componentType": 5126, "count": 3, "type": "SCALAR"},
            {"bufferView": 0, "byteOffset": 96, "componentType": 5126, "count": 3, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 132, "componentType": 5121, "count": 3, "type": "VEC4"}]}"#;
    ([&corners[..], &weights, &times, &places, &[0.0; 3]].concat(), json)
}

#[test]
fn the_viewer_plays_a_skinned_animation_under_coloured_lights() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let [still, risen] = [0.0, 0.25].map(|rise| {
        let (numbers, json) = rising_triangle(rise);
        std::fs::write(path("numbers.bin"), bytemuck::cast_slice(&numbers)).unwrap();
        std::fs::write(path("model.gltf"), json).unwrap();
        model::show(&path("model.gltf"), Some(&path("picture.png"))).unwrap();
        image::open(path("picture.png")).unwrap().into_rgb8()
    });
    let foot = |picture: &image::RgbImage| {
        picture
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel[1] > 200 && pixel[0] < 50)
            .map(|(_, y, _)| y)
            .max()
            .unwrap()
    };
    assert!((60..130).contains(&(foot(&still) - foot(&risen))), "{} and {}", foot(&still), foot(&risen));
    assert!(
        [(0, 2), (2, 0)]
            .iter()
            .all(|&(more, less)| still.pixels().any(|pixel| pixel[more] > pixel[less].saturating_add(40)))
    );
    assert!(model::show(&path("absent.gltf"), None).unwrap_err().to_string().contains("absent.gltf: "));
}
