//! IQM, MD5, MD3 and the text files beside them.

use glam::Vec3;
use temblor_formats::mesh::{Clip, MeshFormat, MeshModel, sidecars};
use temblor_testkit::{JointPlace, Md3, Skeletal};

const X: [f32; 3] = [1.0, 0.0, 0.0];
const Z: [f32; 3] = [0.0, 0.0, 1.0];

fn bent(degrees: f32) -> Vec<JointPlace> {
    vec![
        JointPlace::at([1.0, degrees, 0.0]).turned(X, degrees),
        JointPlace::at([9.0, 0.0, 2.0]).turned(Z, -degrees),
    ]
}

fn bare_arm() -> Skeletal {
    Skeletal::new()
        .joint(None, JointPlace::at([1.0, 2.0, 3.0]).turned(Z, 30.0))
        .joint(Some(0), JointPlace::at([9.0, 0.0, 0.0]).turned(Z, 170.0))
}

pub fn arm() -> Skeletal {
    bare_arm()
        .cube("sleeve", [4.0, 0.0, 0.0], 2.0, &[(0, 1.0)])
        .cube("hand", [12.0, 5.0, 0.0], 1.0, &[(0, 0.2), (1, 0.8)])
        .clip(24.0, true, &[bent(10.0), bent(70.0)])
}

fn parse(bytes: impl AsRef<[u8]>) -> MeshModel {
    MeshModel::parse(bytes.as_ref()).unwrap()
}

#[track_caller]
fn assert_pose(model: &MeshModel, frame: usize, pose: &[JointPlace]) {
    let matrices = model.skeleton.as_ref().unwrap().skinning_matrices(&model.keyframes()[frame * 2..]);
    let (found, wanted): (Vec<_>, _) =
        (model.mesh.skinned_positions(&matrices).collect(), arm().corners(pose));
    assert_eq!(found.len(), wanted.len());
    for (found, wanted) in found.into_iter().zip(wanted) {
        assert!(found.abs_diff_eq(wanted.into(), 0.01), "{found} is not {wanted:?}");
    }
}

#[track_caller]
fn assert_faces_outward(model: &MeshModel, centre: Vec3) {
    let shape = &model.mesh.shapes[0];
    for corners in &model.mesh.triangles[..12] {
        let [a, b, c] = corners.map(|corner| shape.positions[corner as usize]);
        assert!((b - a).cross(c - a).dot(a - centre) > 0.0);
        assert!(shape.normals[corners[0] as usize].dot((a - centre).normalize()) > 0.9);
    }
}

#[test]
fn both_versions_of_iqm_and_md5_give_the_same_poses() {
    let mut md5 = parse(arm().md5_mesh());
    assert_pose(&md5, 0, &arm().rest());
    md5.add_motion(&parse(arm().md5_animation()).motion).unwrap();
    let models = [parse(arm().iqm(1)), parse(arm().iqm(2)), md5];
    assert_eq!(
        models.each_ref().map(|model| model.format),
        [MeshFormat::Iqm(1), MeshFormat::Iqm(2), MeshFormat::Md5]
    );
    for model in models {
        assert_eq!(
            (model.pose_count(), &model.mesh.parts[1], &*model.surfaces[1].material),
            (2, &(12..24), "hand")
        );
        assert_pose(&model, 0, &bent(10.0));
        assert_pose(&model, 1, &bent(70.0));
        assert_faces_outward(&model, Vec3::X * 4.0);
    }
}

#[test]
fn an_animation_from_another_file_follows_the_models_own() {
    let mut model = parse(arm().iqm(2));
    let scaled = vec![JointPlace { scale: 2.0, ..bent(5.0)[0] }, bent(5.0)[1]];
    let extra = parse(bare_arm().clip(15.0, false, std::slice::from_ref(&scaled)).iqm(2));
    assert!(extra.mesh.triangles.is_empty() && extra.skeleton.is_none());
    model.add_motion(&extra.motion).unwrap();
    assert_pose(&model, 2, &scaled);
    assert_eq!(
        model.motion.clips[1],
        Clip { name: "clip0".into(), first: 2, count: 1, rate: 15.0, loops: false }
    );
}

#[test]
fn an_md5_animation_with_other_joints_moves_those_that_match() {
    let mut model = parse(arm().md5_mesh());
    let one_more = bare_arm().joint(Some(0), bent(0.0)[0]).clip(
        10.0,
        true,
        &[[bent(40.0), vec![bent(0.0)[0]]].concat()],
    );
    model.add_motion(&parse(one_more.md5_animation()).motion).unwrap();
    model.add_motion(&parse(arm().md5_animation().replace("joint1", "tail")).motion).unwrap();
    assert_pose(&model, 0, &bent(40.0));
    assert_pose(&model, 1, &[bent(10.0)[0], arm().rest()[1]]);
    let stranger = parse(arm().md5_animation().replace("\"joint", "\"fin")).motion;
    assert_eq!(
        model.add_motion(&stranger).unwrap_err().to_string(),
        "the animation has none of the model's joints"
    );
}

#[test]
fn md5_as_editors_save_it_is_the_same_and_a_fault_gives_its_line() {
    let text = arm().md5_mesh();
    assert_eq!(parse(format!("\u{feff}// made by hand\r\n\r\n{}", text.replace('\n', "\r\n"))), parse(&text));
    let fault = MeshModel::parse(text.replacen("numtris 12", "numtris twelve", 1).as_bytes()).unwrap_err();
    assert_eq!(fault.to_string(), "line 23: expected a number, found \"twelve\"");
}

#[test]
fn md3_surfaces_become_parts_of_one_mesh() {
    let file = Md3::new().cube("head", "a.tga", 2.0, &[[0.0; 3], Z]).cube(
        "hat",
        "b.tga",
        1.0,
        &[X, [0.0, 0.25, 9.0]],
    );
    let model = parse(file.build());
    assert_eq!(
        (model.pose_count(), &*model.surfaces[1].name, &*model.surfaces[1].material),
        (2, "hat", "b.tga")
    );
    assert_eq!(model.mesh.shapes[1].positions[15], Vec3::new(1.0, 1.25, 10.0));
    assert!(model.mesh.triangles[12..].as_flattened().iter().all(|&corner| corner >= 8));
    assert_faces_outward(&model, Vec3::ZERO);
}

#[test]
fn sidecars_take_comments_quotes_and_any_line_ends() {
    let skin = sidecars::skin(
        b"\xef\xbb\xbf// red\r\nhead, \"a b.tga\"\r\n\r\ntag_gun,\r\nreplace \"my hat\" \"c\"",
    );
    assert_eq!(
        skin,
        [("head", "a b.tga"), ("tag_gun", ""), ("my hat", "c")].map(|(a, b)| (a.into(), b.into()))
    );
    assert_eq!(sidecars::skin(b"Red team\nhead,a_GLOW.png\n"), []);
    let groups = sidecars::frame_groups(b"0 4 // idle\r\n4 99 12.5 0 die", 10).unwrap();
    let numbers: Vec<_> = groups.iter().map(|clip| (clip.first, clip.count, clip.rate, clip.loops)).collect();
    assert_eq!(numbers, [(0, 4, 20.0, true), (4, 6, 12.5, false)]);
    assert!(sidecars::frame_groups(b"0 many", 10).is_err());
}
